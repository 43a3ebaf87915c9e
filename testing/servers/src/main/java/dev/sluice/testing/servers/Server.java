package dev.sluice.testing.servers;

/** A database server that {@code scripts/servers} starts for the tests. */
public enum Server {
  POSTGRESQL,
  MARIADB;

  /** The loopback port that the server listens on. */
  public int port() {
    String variable = "SLUICE_TEST_" + name() + "_PORT";
    String port = System.getenv(variable);
    if (port == null) {
      throw new IllegalStateException(
          variable + " is not set. Run the tests with scripts/test, which starts the servers.");
    }
    return Integer.parseInt(port);
  }

  String url(String database) {
    return switch (this) {
      case POSTGRESQL -> "jdbc:postgresql://127.0.0.1:" + port() + "/" + database;
      case MARIADB -> "jdbc:mariadb://127.0.0.1:" + port() + "/" + database + "?sslMode=disable";
    };
  }

  /** A database that always exists, from which others are made and dropped. */
  String systemDatabase() {
    return switch (this) {
      case POSTGRESQL -> "postgres";
      case MARIADB -> "information_schema";
    };
  }

  String createDatabase(String name) {
    return switch (this) {
      case POSTGRESQL -> "create database " + name;
      case MARIADB -> "create database " + name + " character set utf8mb4";
    };
  }

  String dropDatabase(String name) {
    return switch (this) {
      case POSTGRESQL -> "drop database if exists " + name + " with (force)";
      case MARIADB -> "drop database if exists " + name;
    };
  }

  /** Makes instants read the same anywhere, and a leaked lock fail a test instead of hanging it. */
  String sessionSettings() {
    return switch (this) {
      case POSTGRESQL -> "set time zone 'UTC'; set lock_timeout = '20s'";
      case MARIADB -> "set time_zone = '+00:00', lock_wait_timeout = 20";
    };
  }
}
