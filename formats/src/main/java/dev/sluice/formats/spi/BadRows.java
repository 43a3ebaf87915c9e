package dev.sluice.formats.spi;

import dev.sluice.api.FlowException;

/** Hears of rows that cannot be used, where the rows after them still can. */
public interface BadRows {
  /** Ends the reading at the first one. */
  BadRows FAIL =
      (cells, place, reason) -> {
        throw new FlowException(place + ": " + reason + ".");
      };

  /**
   * Takes a row as it arrived, with any number of cells.
   *
   * @param reason without a full stop
   */
  void add(Object[] cells, String place, String reason);
}
