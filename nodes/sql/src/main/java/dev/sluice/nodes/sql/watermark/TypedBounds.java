package dev.sluice.nodes.sql.watermark;

import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.jdbc.BoundSql;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Limits on a column that the database compares as numbers or times. */
record TypedBounds(String column, Kind kind) implements Bounds {

  @Override
  public BoundSql between(@Nullable Floor floor, @Nullable BigDecimal ceiling) {
    BoundSql sql = new BoundSql().text(" where 1 = 1");
    if (floor != null) {
      sql.text(" and " + column + (floor.included() ? " >= " : " > "))
          .value(valueAt(floor.point()));
    }
    if (ceiling != null) {
      sql.text(" and " + column + " <= ").value(valueAt(ceiling));
    }
    return sql.text(" order by " + column);
  }

  /** A value of another type would have the column converted, past its index. */
  private Object valueAt(BigDecimal point) {
    return switch (kind) {
      case DATE -> Points.time(point).toLocalDate();
      case TIMESTAMP -> Points.time(point);
      case TIMESTAMP_WITH_ZONE -> Points.time(point).atOffset(ZoneOffset.UTC);
      default -> numberAt(point);
    };
  }

  private Object numberAt(BigDecimal point) {
    boolean whole = point.stripTrailingZeros().scale() <= 0;
    if (whole && point.toBigInteger().bitLength() < Long.SIZE) {
      return point.longValue();
    }
    return kind == Kind.FLOAT ? (Object) point.doubleValue() : point;
  }

  @Override
  public String unusable() {
    return column + " is null";
  }
}
