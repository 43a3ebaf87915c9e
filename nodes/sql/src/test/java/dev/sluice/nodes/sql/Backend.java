package dev.sluice.nodes.sql;

import dev.sluice.api.value.Json;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.nio.file.Path;

/** The kinds of database, for tests that hold for all. */
public enum Backend {
  POSTGRESQL,
  MARIADB,
  SQLITE,
  DUCKDB,
  H2;

  /** A project whose connection {@code db} is an empty database that outlives a run. */
  public Shop open(Path home) {
    TestProject project = new TestProject(home);
    if (this == POSTGRESQL || this == MARIADB) {
      TestDatabase database = TestDatabase.create(Server.valueOf(name()));
      return new Shop(project.connection("db", database.yaml()), database);
    }
    String url =
        switch (this) {
          case SQLITE -> "jdbc:sqlite:shop.db";
          case DUCKDB -> "jdbc:duckdb:shop.db";
          default -> "jdbc:h2:" + home.resolve("shop") + ";DATABASE_TO_LOWER=TRUE";
        };
    return new Shop(project.connection("db", "{url: " + Json.write(url) + "}"), null);
  }
}
