package dev.sluice.formats;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;

/** The types that {@code columns} can give. */
public enum CellType {
  TEXT(Kind.TEXT),
  INTEGER(Kind.INTEGER),
  DECIMAL(Kind.DECIMAL),
  FLOAT(Kind.FLOAT),
  BOOLEAN(Kind.BOOLEAN),
  DATE(Kind.DATE),
  TIME(Kind.TIME),
  TIMESTAMP(Kind.TIMESTAMP),
  TIMESTAMP_WITH_ZONE(Kind.TIMESTAMP_WITH_ZONE);

  private final Kind kind;

  CellType(Kind kind) {
    this.kind = kind;
  }

  ColumnType columnType() {
    return ColumnType.of(kind);
  }
}
