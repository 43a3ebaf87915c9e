package dev.sluice.expressions;

import dev.sluice.api.Suggestions;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.option.Selector;
import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns an argument into the Java type that a function declares for it. */
final class Coercions {
  private Coercions() {}

  /** Refuses a value with {@link BadValue}. */
  interface Coercion {
    Object apply(Object value);
  }

  static Coercion to(Class<?> type) {
    if (type.isEnum()) {
      Object[] choices = type.getEnumConstants();
      return value -> choice(choices, value);
    }
    return switch (type.getSimpleName()) {
      case "Object" -> value -> value;
      case "String" -> Values::text;
      case "BigDecimal" -> Coercions::number;
      case "long", "Long" -> Coercions::whole;
      case "int", "Integer" -> Coercions::count;
      case "boolean", "Boolean" -> Coercions::truth;
      case "List" -> Coercions::array;
      case "Regex" -> value -> new RegexFunctions.Regex(Values.text(value));
      case "DatePattern" -> value -> new DatePattern(Values.text(value));
      case "NumberPattern" -> value -> new NumberPattern(Values.text(value));
      case "Selector" -> Coercions::selector;
      case "Charset" -> Coercions::charset;
      case "Locale" -> Coercions::locale;
      case "ZoneId" -> Coercions::zone;
      default -> throw new IllegalArgumentException("No function can take " + type);
    };
  }

  static BigDecimal number(Object value) {
    return Numbers.parse(value).orElseThrow(() -> notANumber(value));
  }

  private static BadValue notANumber(Object value) {
    boolean isLocal = value instanceof String text && text.contains(",");
    return new BadValue(
        value,
        "is not a number." + (isLocal ? " Read it with TONUMBER, a pattern and a locale." : ""));
  }

  static long whole(Object value) {
    try {
      return value instanceof Long number ? number : number(value).longValueExact();
    } catch (ArithmeticException e) {
      throw new BadValue(value, "is not a whole number of at most 64 bits.");
    }
  }

  static int count(Object value) {
    long number = whole(value);
    if (number != (int) number) {
      throw new BadValue(value, "is too large.");
    }
    return (int) number;
  }

  /** CSV files spell booleans as text, and SQLite and MariaDB as 1 and 0. */
  static boolean truth(@Nullable Object value) {
    if (value == null) {
      return false;
    }
    if (value instanceof Boolean flag) {
      return flag;
    }
    String text = value instanceof String || value instanceof Number ? Values.text(value) : "";
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default ->
          throw new BadValue(
              value, "is neither true nor false. Compare it, as with EQUALTO or ISNULL.");
    };
  }

  private static List<?> array(Object value) {
    if (Values.plain(value) instanceof List<?> array) {
      return array;
    }
    throw new BadValue(value, "is not an array.");
  }

  private static Selector selector(Object value) {
    try {
      return Expressions.selector(value);
    } catch (OptionException e) {
      throw new BadValue(e.getMessage());
    }
  }

  private static Charset charset(Object value) {
    try {
      return Charset.forName(Values.text(value));
    } catch (IllegalArgumentException e) {
      throw new BadValue(value, "is not a character set, such as UTF-8 or ISO-8859-1.");
    }
  }

  static Locale locale(Object value) {
    Locale locale = Locale.forLanguageTag(Values.text(value).replace('_', '-'));
    if (!Arrays.asList(Locale.getISOLanguages()).contains(locale.getLanguage())) {
      throw new BadValue(value, "is not a locale, such as en-US or pt-BR.");
    }
    return locale;
  }

  private static ZoneId zone(Object value) {
    try {
      return ZoneId.of(Values.text(value));
    } catch (DateTimeException e) {
      throw new BadValue(value, "is not a time zone, such as Europe/Berlin, UTC or GMT-3.");
    }
  }

  private static Object choice(Object[] choices, Object value) {
    String name = Values.text(value);
    for (Object choice : choices) {
      if (choice.toString().equalsIgnoreCase(name)) {
        return choice;
      }
    }
    List<String> names = Arrays.stream(choices).map(Object::toString).toList();
    throw new BadValue(value, "is not known here." + Suggestions.forName(name, names));
  }
}
