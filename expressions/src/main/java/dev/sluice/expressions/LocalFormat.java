package dev.sluice.expressions;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import java.math.RoundingMode;
import java.text.NumberFormat;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Writes numbers or dates as a locale does. A pattern or value that does not fit is a {@link
 * FlowException}. Several threads may use one at once.
 */
public final class LocalFormat {
  private static final Map<String, FormatStyle> DATE_STYLES =
      Map.of(
          "short", FormatStyle.SHORT,
          "medium", FormatStyle.MEDIUM,
          "long", FormatStyle.LONG,
          "full", FormatStyle.FULL);

  private final BiFunction<Object, Locale, String> writer;

  private LocalFormat(BiFunction<Object, Locale, String> writer) {
    this.writer = writer;
  }

  /** By a pattern of {@code FORMATNUMBER}. */
  public static LocalFormat number(String pattern) {
    NumberPattern compiled = worded(() -> new NumberPattern(pattern));
    return new LocalFormat((value, locale) -> compiled.format(Coercions.number(value), locale));
  }

  /** An amount with the sign and the decimals of an ISO 4217 currency. */
  public static LocalFormat currency(String code) {
    Currency currency;
    try {
      currency = Currency.getInstance(code);
    } catch (IllegalArgumentException e) {
      throw new FlowException(Values.describe(code) + " is not a currency, such as EUR or USD.", e);
    }
    return new LocalFormat(
        (value, locale) -> {
          NumberFormat format = NumberFormat.getCurrencyInstance(locale);
          format.setCurrency(currency);
          format.setMaximumFractionDigits(currency.getDefaultFractionDigits());
          format.setMinimumFractionDigits(currency.getDefaultFractionDigits());
          format.setRoundingMode(RoundingMode.HALF_UP);
          return format.format(Coercions.number(value));
        });
  }

  /** By a pattern of {@code FORMATDATE}, or in the style short, medium, long or full. */
  public static LocalFormat date(String patternOrStyle, ZoneId zone) {
    FormatStyle style = DATE_STYLES.get(patternOrStyle);
    if (style != null) {
      DateTimeFormatter formatter = DateTimeFormatter.ofLocalizedDate(style);
      return new LocalFormat(
          (value, locale) -> formatter.withLocale(locale).format(moment(value, zone)));
    }
    DatePattern compiled = worded(() -> new DatePattern(patternOrStyle));
    return new LocalFormat(
        (value, locale) -> Values.text(compiled.format(moment(value, zone), locale)));
  }

  private static ZonedDateTime moment(Object value, ZoneId zone) {
    return Moments.zoned(Moments.of(value, zone), zone).withZoneSameInstant(zone);
  }

  /** The locale is a language tag, such as {@code de-CH}. */
  public String format(Object value, String locale) {
    return worded(() -> writer.apply(value, Coercions.locale(locale)));
  }

  private static <T> T worded(Supplier<T> work) {
    try {
      return work.get();
    } catch (BadValue e) {
      throw new FlowException(e.getMessage(), e);
    }
  }
}
