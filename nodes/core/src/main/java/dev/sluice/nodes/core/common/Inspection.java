package dev.sluice.nodes.core.common;

import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The start of a value as Node.js prints it, on one line. It takes no longer for a large value. */
final class Inspection {
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_][A-Za-z_0-9]*");

  /** A log is kept and passed around, which the editor's sidebar is not. */
  private static final Set<String> SECRET_KEYS =
      Set.of("authorization", "proxy-authorization", "cookie", "cookies", "set-cookie", "password");

  private final StringBuilder out = new StringBuilder();
  private final int limit;

  private Inspection(int limit) {
    this.limit = limit;
  }

  /** Text is shown as it is. What is past the limit becomes three dots. */
  static String of(@Nullable Object value, int limit) {
    Inspection inspection = new Inspection(limit);
    if (JavaScript.typeOf(value).equals("string")) {
      inspection.out.append(inspection.start(JavaScript.toText(value)));
    } else {
      inspection.write(value);
    }
    return inspection.isFull()
        ? inspection.out.substring(0, limit) + "..."
        : inspection.out.toString();
  }

  private boolean isFull() {
    return out.length() > limit;
  }

  private String start(String text) {
    return text.substring(0, Math.min(text.length(), limit + 1));
  }

  private void write(@Nullable Object value) {
    if (JavaScript.typeOf(value).equals("string")) {
      quote(JavaScript.toText(value));
    } else if (value instanceof Map<?, ?> object) {
      writeAll('{', Values.object(object).entrySet(), this::writeField, '}');
    } else if (value instanceof List<?> array) {
      writeAll('[', array, this::write, ']');
    } else if (value instanceof byte[] bytes) {
      out.append("<Buffer ")
          .append(HexFormat.ofDelimiter(" ").formatHex(bytes, 0, Math.min(bytes.length, limit)))
          .append('>');
    } else if (value instanceof OffsetDateTime date) {
      out.append(JavaScript.toIsoText(date));
    } else {
      out.append(value instanceof Rows ? "[rows]" : start(JavaScript.toText(value)));
    }
  }

  private <T> void writeAll(char open, Collection<T> members, Consumer<T> writer, char close) {
    out.append(open);
    String separator = " ";
    for (T member : members) {
      if (isFull()) {
        return;
      }
      out.append(separator);
      writer.accept(member);
      separator = ", ";
    }
    out.append(members.isEmpty() ? "" : " ").append(close);
  }

  private void writeField(Map.Entry<String, Object> field) {
    String key = field.getKey();
    if (IDENTIFIER.matcher(key).matches()) {
      out.append(key);
    } else {
      quote(key);
    }
    out.append(": ");
    if (SECRET_KEYS.contains(key.toLowerCase(Locale.ROOT))) {
      out.append("[hidden]");
    } else {
      write(field.getValue());
    }
  }

  private void quote(String text) {
    String escaped =
        start(text)
            .replace("\\", "\\\\")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("'", "\\'");
    out.append('\'').append(escaped).append('\'');
  }
}
