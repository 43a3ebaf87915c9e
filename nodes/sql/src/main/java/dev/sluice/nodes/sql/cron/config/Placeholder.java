package dev.sluice.nodes.sql.cron.config;

import dev.sluice.api.option.OptionException;
import java.text.SimpleDateFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The place of a bound value in SQL, such as {@code @1:i@}.
 *
 * @param number 0 for the last run, from 1 for a dependency, and from 100 for a variable
 * @param pattern how the last run is spelled, if it is asked for as text
 */
public record Placeholder(String text, int number, ValueType type, @Nullable String pattern) {
  static final int FIRST_VARIABLE = 100;

  /** Also finds what is nearly a placeholder, and constants that were not filled in. */
  static final Pattern MARKS =
      Pattern.compile(
          "@0:s#(?:[A-Za-z'][^@]*+)?@|@0:s#|@\\d++:\\w*+@?|(?<![\\w)])%[A-Za-z_][\\w.-]*+%");

  private static final Pattern FORM = Pattern.compile("@(\\d{1,9}):(\\w++)@");
  private static final String WITH_PATTERN = "@0:s#";
  private static final String W3C = "yyyy-MM-dd'T'HH:mm:ss.SSSXXX";

  /** Reads what {@link #MARKS} has found, or refuses it with an {@link OptionException}. */
  static Placeholder parse(String mark) {
    if (mark.startsWith("%")) {
      throw new OptionException(
          "There is no constant " + mark + ". Add it under \"constants\" in sluice.yaml.");
    }
    if (mark.startsWith(WITH_PATTERN) || mark.equals("@0:s@")) {
      String pattern = mark.substring(WITH_PATTERN.length()).replace("@", "");
      return new Placeholder(mark, 0, ValueType.TEXT, pattern.isEmpty() ? W3C : checked(pattern));
    }
    Matcher parts = FORM.matcher(mark);
    if (!parts.matches()) {
      throw new OptionException(mark + " is no placeholder. Write one such as @1:i@.");
    }
    int number = Integer.parseInt(parts.group(1));
    ValueType type = ValueType.of(parts.group(2)).orElseThrow(() -> unknownType(mark));
    if (number == 0 && type != ValueType.DATE && type != ValueType.TIMESTAMP) {
      throw new OptionException(
          mark + " is the time of the last run. Write @0:d@, @0:t@ or @0:s#PATTERN@.");
    }
    return new Placeholder(mark, number, type, null);
  }

  private static OptionException unknownType(String mark) {
    return new OptionException(
        mark + " has an unknown type letter. Choose from: " + ValueType.choices() + ".");
  }

  private static String checked(String pattern) {
    try {
      return new SimpleDateFormat(pattern, Locale.ROOT).toPattern();
    } catch (IllegalArgumentException e) {
      throw new OptionException(
          "\"%s\" is no date pattern such as yyyy-MM-dd'T'HH:mm:ss: %s."
              .formatted(pattern, e.getMessage()));
    }
  }

  public boolean isLastRun() {
    return number == 0;
  }

  public boolean isVariable() {
    return number >= FIRST_VARIABLE;
  }

  public boolean isDependency() {
    return !isLastRun() && !isVariable();
  }
}
