package dev.sluice.nodes.sql.watermark;

import dev.sluice.jdbc.BoundSql;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Words limits on the watermark's column so that an index serves them. They may let more rows
 * through, as each row is tested again.
 */
interface Bounds {

  /** The rest of a select, from its {@code where}, for the rows in order. Null is no limit. */
  BoundSql between(@Nullable Floor floor, @Nullable BigDecimal ceiling);

  /** The same for rows after a point. Here some may be left out. */
  default BoundSql beyond(@Nullable BigDecimal point) {
    return between(point == null ? null : new Floor(point, false), null);
  }

  /** A condition for rows that no limit would find, and that cannot be used. */
  String unusable();
}
