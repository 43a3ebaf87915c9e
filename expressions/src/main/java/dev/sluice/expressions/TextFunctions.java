package dev.sluice.expressions;

import dev.sluice.api.value.Values;
import java.text.Normalizer;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions on text. They count whole characters, so that none is cut in half. */
final class TextFunctions {
  private static final int MAX_MADE_LENGTH = 1_000_000;
  private static final Pattern ACCENTS = Pattern.compile("\\p{InCombiningDiacriticalMarks}+");

  private TextFunctions() {}

  @Builtin(
      signature = "CAPITALIZE(text)",
      help = "Puts the first character in upper case.",
      examples = "CAPITALIZE('hello, world!') -> \"Hello, world!\"")
  static String capitalize(String text) {
    if (text.isEmpty()) {
      return text;
    }
    String first = Character.toString(Character.toTitleCase(text.codePointAt(0)));
    return first + text.substring(text.offsetByCodePoints(0, 1));
  }

  @Builtin(
      signature = "CONCAT(texts...)",
      help = "Joins texts. Null counts as empty.",
      examples = "CONCAT('orders_v', 2, null) -> \"orders_v2\"")
  static String concat(@Nullable String... texts) {
    StringBuilder joined = new StringBuilder();
    for (String text : texts) {
      joined.append(text == null ? "" : text);
    }
    return joined.toString();
  }

  @Builtin(
      signature = "CONTAINS(text, part)",
      help = "Whether the text holds the part. False for null.",
      examples = "CONTAINS('Hello, world!', 'world') -> true")
  static boolean contains(@Nullable String text, @Nullable String part) {
    return text != null && part != null && text.contains(part);
  }

  @Builtin(
      signature = "INDEXOF(text, part, from?)",
      help = "Where the part first starts, counted from 0, or -1.",
      examples = {
        "INDEXOF('Hello, world!', 'world') -> 7",
        "INDEXOF('Hello, world!', 'o', 5) -> 8"
      })
  static long indexOf(String text, String part, @Nullable Integer from) {
    return position(text, text.indexOf(part, from == null ? 0 : offset(text, from)));
  }

  @Builtin(
      signature = "LASTINDEXOF(text, part, from?)",
      help = "Where the part last starts, looking back from the end or from `from`, or -1.",
      examples = {
        "LASTINDEXOF('Hello, world!', 'o') -> 8",
        "LASTINDEXOF('Hello, world!', 'o', 7) -> 4"
      })
  static long lastIndexOf(String text, String part, @Nullable Integer from) {
    return position(
        text, text.lastIndexOf(part, from == null ? text.length() : offset(text, from)));
  }

  @Builtin(
      signature = "JOIN(separator, texts...)",
      help = "Joins texts, and the elements of arrays, with a separator. Nulls are left out.",
      examples = {"JOIN('-', 'a', null, 'b') -> \"a-b\"", "JOIN(', ', [1, 2]) -> \"1, 2\""})
  static String join(String separator, @Nullable Object... texts) {
    StringJoiner joined = new StringJoiner(separator);
    for (Object text : texts) {
      for (Object element : Values.elements(text)) {
        if (element != null) {
          joined.add(Values.text(element));
        }
      }
    }
    return joined.toString();
  }

  @Builtin(
      signature = "LEFTPAD(text, length, filler?)",
      help = "Fills up to a length on the left, with blanks by default. Never cuts.",
      examples = {
        "LEFTPAD('example', 10, '-') -> \"---example\"",
        "LEFTPAD(42, 5, 0) -> \"00042\""
      })
  static String leftPad(String text, int length, @Nullable String filler) {
    return padding(text, length, filler) + text;
  }

  @Builtin(
      signature = "RIGHTPAD(text, length, filler?)",
      help = "Fills up to a length on the right, with blanks by default. Never cuts.",
      examples = "RIGHTPAD('example', 10, '-') -> \"example---\"")
  static String rightPad(String text, int length, @Nullable String filler) {
    return text + padding(text, length, filler);
  }

  @Builtin(
      signature = "LOWERCASE(text)",
      help = "In lower case.",
      examples = "LOWERCASE('TITLE') -> \"title\"")
  static String lowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  @Builtin(
      signature = "UPPERCASE(text)",
      help = "In upper case.",
      examples = "UPPERCASE('title') -> \"TITLE\"")
  static String upperCase(String text) {
    return text.toUpperCase(Locale.ROOT);
  }

  @Builtin(
      signature = "TRIM(text)",
      help = "Without the blanks at either end, non-breaking ones included.",
      examples = "TRIM('  a b ') -> \"a b\"")
  static String trim(String text) {
    return Blanks.trim(text);
  }

  @Builtin(
      signature = "NORMALIZE(text)",
      help = "Without accents.",
      examples = "NORMALIZE('São Paulo') -> \"Sao Paulo\"")
  static String normalize(String text) {
    String bare = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll("");
    return Normalizer.normalize(bare, Normalizer.Form.NFC);
  }

  @Builtin(
      signature = "SUBSTRING(text, start, end?, throw?)",
      help =
          "From `start`, counted from 0, to just before `end`. A range outside the text is an error, or gives the whole text if `throw` is false.",
      examples = {
        "SUBSTRING('Hello, world!', 0, 5) -> \"Hello\"",
        "SUBSTRING('Hello, world!', 7) -> \"world!\"",
        "SUBSTRING('Hi', 0, 5, false) -> \"Hi\""
      })
  static String substring(String text, int start, @Nullable Integer end, @Nullable Boolean fails) {
    int length = length(text);
    int stop = end == null ? length : end;
    if (start >= 0 && start <= stop && stop <= length) {
      return text.substring(offset(text, start), offset(text, stop));
    }
    if (fails != null && !fails) {
      return text;
    }
    throw new BadValue(
        text,
        "has "
            + length
            + " characters, so none from "
            + start
            + " to "
            + stop
            + ". Give false as the fourth argument to keep such text whole.");
  }

  @Builtin(
      signature = "TOSTRING(value)",
      help = "The value as text. Arrays and objects become JSON.",
      examples = "TOSTRING(123) -> \"123\"")
  static String toText(String text) {
    return text;
  }

  static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** Refuses a length that could only be a mistake, before it takes all memory. */
  static int checkedLength(int length) {
    if (length > MAX_MADE_LENGTH) {
      throw new BadValue(length, "is above the limit of " + MAX_MADE_LENGTH + " characters.");
    }
    return Math.max(length, 0);
  }

  private static String padding(String text, int length, @Nullable String filler) {
    int missing = Math.max(checkedLength(length) - length(text), 0);
    String unit = filler == null || filler.isEmpty() ? " " : filler;
    int unitLength = length(unit);
    return unit.repeat(missing / unitLength)
        + unit.substring(0, offset(unit, missing % unitLength));
  }

  private static int offset(String text, int position) {
    int length = length(text);
    if (position < 0 || length == text.length()) {
      return position;
    }
    return text.offsetByCodePoints(0, Math.min(position, length));
  }

  private static long position(String text, int offset) {
    return offset < 0 ? -1 : text.codePointCount(0, offset);
  }
}
