package dev.sluice.server.body;

import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a query or a form. Brackets in a name nest its value, as in {@code a[b]=1} and
 * {@code a[]=1}, and a name that comes again makes an array.
 */
public final class Form {
  private static final int MAX_DEPTH = 32;
  private static final Pattern BRACKETS = Pattern.compile("\\[([^\\[\\]]*)]");
  private static final Pattern INDEX = Pattern.compile("0|[1-9]\\d{0,8}");

  /** A larger number in brackets is taken for a key, unless the numbers before it are there too. */
  private static final int MAX_SPARSE_INDEX = 999;

  private final List<Object> values = new ArrayList<>(1);
  private final Map<String, Form> members = new LinkedHashMap<>();
  private boolean listed;

  Form() {}

  /** Reads text such as {@code a=1&b=2}. */
  public static Map<String, Object> parse(@Nullable String text, Charset charset) {
    Form form = new Form();
    for (String pair : text == null ? new String[0] : text.split("&", -1)) {
      String[] parts = pair.replace('+', ' ').split("=", 2);
      form.add(
          decodeOrKeep(parts[0], charset),
          parts.length == 1 ? "" : decodeOrKeep(parts[1], charset));
    }
    return form.toObject();
  }

  /**
   * Replaces percent signs by what they stand for. Text in which they stand for nothing is kept.
   */
  public static String decodeOrKeep(String text, Charset charset) {
    return Objects.requireNonNullElse(decode(text, charset), text);
  }

  /** Replaces percent signs by what they stand for, or gives null if that is no text. */
  public static @Nullable String decode(String text, Charset charset) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    try {
      String decoded = URLDecoder.decode(text.replace("+", "%2B"), charset);
      boolean damaged =
          decoded.indexOf('\uFFFD') >= 0 && !text.toUpperCase(Locale.ROOT).contains("%EF%BF%BD");
      return damaged ? null : decoded;
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  void add(String name, String value) {
    List<String> keys = keysOf(name);
    if (name.isEmpty() || keys.contains("__proto__")) {
      return;
    }
    Form field = this;
    for (int i = 0; i < keys.size(); i++) {
      String key = keys.get(i);
      if (key.isEmpty() && i == keys.size() - 1 && i > 0) {
        field.listed = true;
      } else {
        field = field.members.computeIfAbsent(key.isEmpty() ? "0" : key, unused -> new Form());
      }
    }
    field.values.add(value);
  }

  private static List<String> keysOf(String name) {
    Matcher brackets = BRACKETS.matcher(name);
    if (!brackets.find()) {
      return List.of(name);
    }
    List<String> keys = new ArrayList<>();
    if (brackets.start() > 0) {
      keys.add(name.substring(0, brackets.start()));
    }
    do {
      if (keys.size() > MAX_DEPTH) {
        throw Refusal.invalid("A field's name has more than " + MAX_DEPTH + " pairs of brackets.");
      }
      keys.add(brackets.group(1));
    } while (brackets.find());
    return keys;
  }

  Map<String, Object> toObject() {
    Map<String, Object> object = new LinkedHashMap<>();
    members.forEach((key, member) -> object.put(key, member.toValue()));
    return object;
  }

  private Object toValue() {
    if (members.isEmpty()) {
      return listed || values.size() > 1 ? values : values.get(0);
    }
    int maxIndex = Math.max(MAX_SPARSE_INDEX, members.size());
    if (members.keySet().stream()
        .allMatch(key -> INDEX.matcher(key).matches() && Integer.parseInt(key) <= maxIndex)) {
      members.entrySet().stream()
          .sorted(Comparator.comparingInt(member -> Integer.parseInt(member.getKey())))
          .forEach(member -> values.add(member.getValue().toValue()));
      return values;
    }
    if (values.isEmpty()) {
      return toObject();
    }
    values.add(toObject());
    return values;
  }
}
