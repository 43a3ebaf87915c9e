package dev.sluice.formats.spi;

import dev.sluice.api.rows.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a row of units below the header from data. */
public final class UnitsRow {
  private static final int LONGEST = 24;
  private static final int MOST_ROWS_BELOW = 40;

  private static final String SIMPLE =
      "(?:[pnµμumcdhkKMG]?(?:m|g|s|l|L|A|V|W|Wh|Ah|VA|J|N|Nm|Pa|Hz|B|Ω|bar|mol|cal)"
          + "|(?i:t|h|d|min|sec|hrs?|(?:second|minute|hour|day|week|month|year|unit|piece|ton)s?"
          + "|pcs|stk|stück|lbs?|oz|ft|in|mi|gal|ha|psi|rpm|ppm|ppb|mph|dbm?|rad|volts?|amps?"
          + "|percent|deg ?[cf]?|kwh|kg)|°[CF]?|K|%|‰|\\p{Sc}"
          + "|[kKTM]?(?:EUR|USD|GBP|CHF|JPY|CNY|CAD|AUD|SEK|NOK|DKK|PLN|CZK|BRL|INR))"
          + "(?:[²³]|\\^?-?[123])?";
  private static final Pattern KNOWN =
      Pattern.compile(
          "[\\[(]?(?:(?i:[dmyhs]{1,4}(?:[-./: ][dmyhs]{1,4}){1,5})"
              + "|(?:in |1/)?%1$s(?:[/·* ]%1$s){0,3})[\\])]?".formatted(SIMPLE));
  private static final Pattern IN_BRACKETS =
      Pattern.compile("(?i)[\\[(](?!\\d|null|none|blank|empty|n/?a\\b)[^\\])]+[\\])]");

  private UnitsRow() {}

  /** Whether a first row has a unit and no number. That is cheap to ask, and rarely so. */
  public static boolean mayBe(Object[] row) {
    return !hasNumber(row) && Line.of(0, row).values().stream().anyMatch(UnitsRow::isUnit);
  }

  /** Whether a row has a number or a date, as no row of units does. */
  public static boolean hasNumber(Object[] row) {
    return Line.of(0, row).values().stream().anyMatch(UnitsRow::isNumber);
  }

  /**
   * A column in which the first of some rows has a unit above numbers. Beside other text, a single
   * letter or a word in brackets is not enough, since it may stand for a missing value.
   */
  public static OptionalInt findColumn(Batch rows) {
    List<Line> lines =
        IntStream.range(0, Math.min(rows.size(), MOST_ROWS_BELOW + 1))
            .mapToObj(row -> Line.of(rows.line(row), rows.row(row)))
            .toList();
    Line first = lines.get(0);
    int[] measured =
        IntStream.range(0, first.width())
            .filter(column -> isUnit(first.cell(column)) && hasNumbersBelow(lines, column))
            .toArray();
    boolean onlyUnits = first.values().stream().allMatch(cell -> isUnit(cell) || cell.equals("-"));
    boolean plain = Arrays.stream(measured).anyMatch(column -> isUnmistakable(first.cell(column)));
    return measured.length > 0 && (onlyUnits || plain)
        ? OptionalInt.of(measured[0])
        : OptionalInt.empty();
  }

  private static boolean hasNumbersBelow(List<Line> lines, int column) {
    List<String> cells =
        Line.below(lines, 0).stream()
            .map(line -> line.cell(column))
            .filter(cell -> !cell.isEmpty())
            .toList();
    return 2 * cells.stream().filter(UnitsRow::isNumber).count() > cells.size();
  }

  private static boolean isUnit(String cell) {
    return cell.length() <= LONGEST
        && (KNOWN.matcher(cell).matches() || IN_BRACKETS.matcher(cell).matches());
  }

  private static boolean isUnmistakable(String unit) {
    return unit.length() > 1 && KNOWN.matcher(unit).matches();
  }

  private static boolean isNumber(String cell) {
    return !cell.equals("-") && Line.isNumberOrDate(Amounts.bare(cell));
  }
}
