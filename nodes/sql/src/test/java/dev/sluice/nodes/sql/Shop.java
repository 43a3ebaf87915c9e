package dev.sluice.nodes.sql;

import dev.sluice.api.value.Json;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.servers.TestDatabase;

/** A project with one database, {@code db}. */
record Shop(TestProject project, TestDatabase server) implements AutoCloseable {
  static String sql(String statements) {
    return "sql: {connection: db, sql: " + Json.write(statements) + "}";
  }

  static String query(String select) {
    return "query: {connection: db, sql: " + Json.write(select) + "}";
  }

  /** Runs steps, and gives the last payload as JSON with single quotes. */
  String run(String... steps) {
    return runOn("null", steps);
  }

  String runOn(String payload, String... steps) {
    Object result = project.runOn(Json.parse(payload.replace('\'', '"')), steps);
    return Json.write(result).replace('"', '\'');
  }

  String failure(String... steps) {
    return project.failure(steps);
  }

  @Override
  public void close() {
    if (server != null) {
      server.close();
    }
  }
}
