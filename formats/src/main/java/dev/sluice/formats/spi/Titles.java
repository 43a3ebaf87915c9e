package dev.sluice.formats.spi;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells the titles above a table from its header. A mistake would turn a row of data into names, so
 * the first line is the header unless there is good evidence that a later one is.
 */
public final class Titles {
  private static final int SIGNS_NEEDED = 2;
  private static final Pattern DATE = Pattern.compile("\\d+([-./])\\d+\\1\\d");

  private Titles() {}

  /** The index of the header among the first lines of a file, none of which is empty. */
  public static int findHeader(List<Line> lines, List<String> expectedNames) {
    for (int i = 0; i < lines.size(); i++) {
      if (holdsAll(lines.get(i), expectedNames) && isFullerThanThoseAbove(lines, i)) {
        return i;
      }
    }
    for (int i = 0; i < lines.size(); i++) {
      if (looksLikeHeader(lines, i)) {
        return areTitlesAbove(lines, i) ? i : 0;
      }
    }
    return 0;
  }

  private static boolean holdsAll(Line line, List<String> names) {
    return !names.isEmpty()
        && Arrays.stream(Names.match(names, line.cells())).allMatch(i -> i >= 0);
  }

  /** It has a word for every column that has values, and is as wide as most rows below. */
  private static boolean looksLikeHeader(List<Line> lines, int index) {
    Line line = lines.get(index);
    List<String> names = line.values();
    if (names.size() < 2 || names.stream().anyMatch(Line::isNumberOrDate)) {
      return false;
    }
    for (int column = 0; column < line.width(); column++) {
      if (line.cell(column).isEmpty() && Line.hasValuesBelow(lines, index, column)) {
        return false;
      }
    }
    List<Line> below = Line.below(lines, index);
    return 2 * below.stream().filter(row -> row.width() == line.width()).count() >= below.size();
  }

  private static boolean areTitlesAbove(List<Line> lines, int index) {
    if (index == 0) {
      return true;
    }
    Line header = lines.get(index);
    List<Line> above = lines.subList(0, index);
    int names = header.values().size();
    boolean setApart = isSetApart(lines, index);
    boolean namesNumbers = namesNumbers(lines, index);
    if (!isFullerThanThoseAbove(lines, index)) {
      boolean isBelowDate = index == 1 && isDated(above.get(0)) && setApart;
      return isBelowDate && namesNumbers && !isSetApart(lines, index + 1);
    }
    if (above.stream().allMatch(Titles::isRemark)) {
      return true;
    }
    Line first = above.get(0);
    if (first.values().size() > 1 && !isRemark(first)) {
      return setApart && namesNumbers;
    }
    boolean allSingle =
        above.stream().allMatch(line -> line.values().size() == 1 || isRemark(line));
    if (Line.below(lines, index).isEmpty() || !(allSingle || setApart)) {
      return false;
    }
    // No sign is enough by itself: a word above "Smith,John" may head a single column.
    boolean isPhrase = String.join("", first.values()).contains(" ");
    boolean isPadded = first.width() == header.width();
    boolean isWide = names > 2 && !header.spaced();
    return Stream.of(setApart, namesNumbers, isPhrase, isPadded, isWide)
            .filter(sign -> sign)
            .count()
        >= SIGNS_NEEDED;
  }

  private static boolean isSetApart(List<Line> lines, int index) {
    return lines.get(index).number() > lines.get(index - 1).number() + 1;
  }

  /** Such as {@code Exported,2027-03-15}. */
  private static boolean isDated(Line line) {
    return line.values().size() == 2 && DATE.matcher(line.values().get(1)).lookingAt();
  }

  private static boolean isFullerThanThoseAbove(List<Line> lines, int index) {
    int names = lines.get(index).values().size();
    return lines.subList(0, index).stream()
        .allMatch(line -> line.values().size() < names || isRemark(line));
  }

  /** Such as {@code # Source: shop} or {@code Exported:,2027-03-15}. */
  private static boolean isRemark(Line line) {
    return line.cell(0).startsWith("# ") || line.cell(0).endsWith(":");
  }

  /** Whether a word in this line stands above a column of numbers or dates. */
  private static boolean namesNumbers(List<Line> lines, int index) {
    for (int i = 0; i < lines.get(index).width(); i++) {
      int column = i;
      if (Line.hasValuesBelow(lines, index, column)
          && Line.below(lines, index).stream()
              .map(line -> line.cell(column))
              .allMatch(cell -> cell.isEmpty() || Line.isNumberOrDate(cell))) {
        return true;
      }
    }
    return false;
  }
}
