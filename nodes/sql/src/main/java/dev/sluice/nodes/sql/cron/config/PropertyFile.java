package dev.sluice.nodes.sql.cron.config;

import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file as {@link Properties} does, and notes each key's line, which that does not. */
final class PropertyFile {
  private static final Pattern LEADING_BLANKS = Pattern.compile("^[\\h\\f\\x{FEFF}]++");
  private static final Pattern CONSTANT = Pattern.compile("%([\\w.-]++)%");

  private PropertyFile() {}

  /** The keys in the file's order, with constants filled in. Of two equal keys the last counts. */
  static Map<String, Property> read(
      byte[] content, String file, Map<String, String> constants, Mistakes mistakes) {
    Map<String, Property> properties = new LinkedHashMap<>();
    List<String> lines =
        decode(content).lines().map(line -> LEADING_BLANKS.matcher(line).replaceFirst("")).toList();
    int next = 0;
    while (next < lines.size()) {
      int first = next++;
      if (lines.get(first).startsWith("#") || lines.get(first).startsWith("!")) {
        continue;
      }
      while (next < lines.size() && isContinued(lines.get(next - 1))) {
        next++;
      }
      Properties one = parse(String.join("\n", lines.subList(first, next)), first + 1, mistakes);
      for (String key : one.stringPropertyNames()) {
        String value = fill(one.getProperty(key, ""), constants).strip();
        properties.put(key, new Property(file, first + 1, key, value));
      }
    }
    return properties;
  }

  /** Older files are in ISO 8859-1, and some editors write UTF-16. */
  private static String decode(byte[] content) {
    boolean utf16 = content.length > 1 && (content[0] & content[1] & 0xfe) == 0xfe;
    try {
      Charset encoding = utf16 ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
      return encoding.newDecoder().decode(ByteBuffer.wrap(content)).toString();
    } catch (CharacterCodingException notUnicode) {
      return new String(content, StandardCharsets.ISO_8859_1);
    }
  }

  private static boolean isContinued(String line) {
    int backslashes = 0;
    while (backslashes < line.length() && line.charAt(line.length() - 1 - backslashes) == '\\') {
      backslashes++;
    }
    return backslashes % 2 == 1;
  }

  private static Properties parse(String text, int line, Mistakes mistakes) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(text));
    } catch (IllegalArgumentException | IOException e) {
      mistakes.add(line, "\\u needs four hex digits after it. Write a backslash itself as \\\\.");
    }
    return properties;
  }

  /** Only names that the project has are replaced, so that {@code like '%fig%'} stays. */
  private static String fill(String text, Map<String, String> constants) {
    StringBuilder filled = new StringBuilder();
    Matcher name = CONSTANT.matcher(text);
    int copied = 0;
    int from = 0;
    while (name.find(from)) {
      String constant = constants.get(name.group(1));
      if (constant != null) {
        filled.append(text, copied, name.start()).append(constant);
        copied = name.end();
      }
      from = constant == null ? name.end() - 1 : name.end();
    }
    return filled.append(text, copied, text.length()).toString();
  }
}
