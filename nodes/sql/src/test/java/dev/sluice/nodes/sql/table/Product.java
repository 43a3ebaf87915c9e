package dev.sluice.nodes.sql.table;

/** The kinds of database that tables are written to. H2 stands for any other driver. */
enum Product {
  POSTGRESQL,
  MARIADB,
  SQLITE,
  DUCKDB,
  H2;

  String timestamp() {
    return this == MARIADB ? "datetime(6)" : "timestamp";
  }
}
