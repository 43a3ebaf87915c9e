package dev.sluice.nodes.sql.watermark;

import java.math.BigDecimal;

/** Where a read begins: at a {@linkplain Points point}, or just after it. */
record Floor(BigDecimal point, boolean included) {

  boolean admits(BigDecimal other) {
    int order = other.compareTo(point);
    return order > 0 || (included && order == 0);
  }
}
