package dev.sluice.nodes.core.parser;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What text without quotes means in YAML: the core schema of 1.2, and timestamps. */
final class YamlScalars {
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          """
          (?<year>\\d{4}) - (?<month>\\d\\d?) - (?<day>\\d\\d?)
          (?: (?:[Tt]|[\\ \\t]+) (?<hour>\\d\\d?) : (?<minute>\\d\\d) : (?<second>\\d\\d)
              (?: \\. (?<fraction>\\d*) )?
              (?: [\\ \\t]* (?: Z | (?<sign>[-+]) (?<hours>\\d\\d?) (?: : (?<minutes>\\d\\d) )? ) )?
          )?
          """,
          Pattern.COMMENTS);

  private static final int DATE_LENGTH = "2000-01-01".length();
  private static final int NANO_DIGITS = 9;

  private YamlScalars() {}

  /** The value, which is the text itself unless that spells something else. */
  static @Nullable Object resolve(String text) {
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> null;
      case "true", "True", "TRUE" -> true;
      case "false", "False", "FALSE" -> false;
      case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> Double.POSITIVE_INFINITY;
      case "-.inf", "-.Inf", "-.INF" -> Double.NEGATIVE_INFINITY;
      case ".nan", ".NaN", ".NAN" -> Double.NaN;
      default -> text.charAt(0) > '9' ? text : numberOrTime(text);
    };
  }

  private static Object numberOrTime(String text) {
    Object value = number(text);
    if (value == null) {
      value = timestamp(text);
    }
    return value == null ? text : value;
  }

  private static @Nullable Number number(String text) {
    boolean signed = text.startsWith("-") || text.startsWith("+");
    String size = signed ? text.substring(1) : text;
    if (size.startsWith("0x") || size.startsWith("0o") || size.startsWith("0b")) {
      return Numerals.prefixed(size, text.startsWith("-"));
    }
    return signed && size.startsWith(".") ? null : Numerals.decimal(text);
  }

  /** Whether a reader might take the text for a timestamp, even if there is no such day. */
  static boolean looksLikeTimestamp(String text) {
    return matchTimestamp(text) != null;
  }

  private static @Nullable Matcher matchTimestamp(String text) {
    if (text.length() < DATE_LENGTH || text.charAt(4) != '-') {
      return null;
    }
    Matcher parts = TIMESTAMP.matcher(text);
    return parts.matches() ? parts : null;
  }

  private static @Nullable OffsetDateTime timestamp(String text) {
    Matcher parts = matchTimestamp(text);
    if (parts == null) {
      return null;
    }
    String fraction = Objects.requireNonNullElse(parts.group("fraction"), "");
    int nanos = Integer.parseInt((fraction + "0".repeat(NANO_DIGITS)).substring(0, NANO_DIGITS));
    int offset = field(parts, "hours") * 60 + field(parts, "minutes");
    try {
      return LocalDate.of(field(parts, "year"), field(parts, "month"), field(parts, "day"))
          .atTime(field(parts, "hour"), field(parts, "minute"), field(parts, "second"), nanos)
          .minusMinutes("-".equals(parts.group("sign")) ? -offset : offset)
          .atOffset(ZoneOffset.UTC);
    } catch (DateTimeException e) {
      // February 30 stays text, rather than turn into a day in March.
      return null;
    }
  }

  private static int field(Matcher parts, String name) {
    String digits = parts.group(name);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
