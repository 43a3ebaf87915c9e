package dev.sluice.nodes.sql.script;

import dev.sluice.jdbc.Dialect;

/** The ways in which databases quote and comment. */
enum Syntax {
  POSTGRESQL,
  MARIADB,
  SQLITE,
  DUCKDB,
  STANDARD;

  static Syntax of(Dialect dialect) {
    return switch (dialect.name()) {
      case "postgresql" -> POSTGRESQL;
      case "mariadb" -> MARIADB;
      case "sqlite" -> SQLITE;
      case "duckdb" -> DUCKDB;
      default -> STANDARD;
    };
  }

  /** Whether comments nest, and {@code E'...'} takes backslashes. */
  boolean isLikePostgres() {
    return this == POSTGRESQL || this == DUCKDB;
  }

  boolean hasDollarQuotes() {
    return isLikePostgres() || this == STANDARD;
  }
}
