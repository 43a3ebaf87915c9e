package dev.sluice.expressions;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@link DecimalFormat} pattern, compiled once for each locale that it is used with. */
final class NumberPattern {
  private static final Pattern BLANK_IN_NUMBER = Pattern.compile("(?<=\\d)\\h(?=\\d)");

  private final String source;
  private final Map<Locale, DecimalFormat> formats = new ConcurrentHashMap<>();

  NumberPattern(String source) {
    this.source = source;
    formats.put(Locale.US, compile(Locale.US));
  }

  String format(BigDecimal number, @Nullable Locale locale) {
    return formatFor(locale).format(number);
  }

  BigDecimal parse(String text, @Nullable Locale locale) {
    DecimalFormat format = formatFor(locale);
    char grouping = format.getDecimalFormatSymbols().getGroupingSeparator();
    String spelled = Blanks.trim(text);
    if (Blanks.isBlank(grouping)) {
      spelled = BLANK_IN_NUMBER.matcher(spelled).replaceAll(String.valueOf(grouping));
    }
    ParsePosition end = new ParsePosition(0);
    if (spelled.length() <= Numbers.MAX_DIGITS
        && format.parse(spelled, end) instanceof BigDecimal number
        && end.getIndex() == spelled.length()
        && hasWholeLastGroup(spelled, grouping, format.getGroupingSize())) {
      return Coercions.number(number);
    }
    String language = Objects.requireNonNullElse(locale, Locale.US).toLanguageTag();
    throw new BadValue(
        text, "is not a number of the form \"" + source + "\" in the locale " + language + ".");
  }

  /** DecimalFormat skips separators wherever they stand, and so would read 1,5 as 15. */
  private static boolean hasWholeLastGroup(String text, char separator, int size) {
    int digits = size;
    for (int at = text.indexOf(separator, 1); at > 0; at = text.indexOf(separator, at + 1)) {
      int end = at + 1;
      while (end < text.length() && Character.isDigit(text.charAt(end))) {
        end++;
      }
      if (end > at + 1 && Character.isDigit(text.charAt(at - 1))) {
        digits = end - at - 1;
      }
    }
    return digits == size;
  }

  /** A copy, since a DecimalFormat serves one thread at a time. */
  private DecimalFormat formatFor(@Nullable Locale locale) {
    Locale key = Objects.requireNonNullElse(locale, Locale.US);
    return (DecimalFormat) formats.computeIfAbsent(key, this::compile).clone();
  }

  private DecimalFormat compile(Locale locale) {
    try {
      DecimalFormat format = new DecimalFormat(source, DecimalFormatSymbols.getInstance(locale));
      format.setParseBigDecimal(true);
      format.setRoundingMode(RoundingMode.HALF_UP);
      return format;
    } catch (IllegalArgumentException e) {
      throw new BadValue(
          source,
          "is not a number pattern, such as #,##0.00. Its point and comma are the same in every locale.");
    }
  }
}
