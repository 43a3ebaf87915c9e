package dev.sluice.formats.spi;

/** What keeps one row of a broken file from filling the memory. */
public final class Limits {
  /** As many as a spreadsheet has. */
  public static final int COLUMNS = 16_384;

  /** In characters. */
  public static final int ROW_LENGTH = 16_000_000;

  public static final String TOO_LONG = "the row is longer than 16 million characters, the limit";
  public static final String TOO_WIDE = "there are more than " + COLUMNS + " columns, the limit";

  private Limits() {}
}
