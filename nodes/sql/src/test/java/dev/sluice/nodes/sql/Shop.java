package dev.sluice.nodes.sql;

import dev.sluice.api.value.Json;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.servers.TestDatabase;

/** A project with one database, {@code db}. */
public record Shop(TestProject project, TestDatabase server) implements AutoCloseable {
  public static String sql(String statements) {
    return "sql: {connection: db, sql: " + Json.write(statements) + "}";
  }

  public static String query(String select) {
    return "query: {connection: db, sql: " + Json.write(select) + "}";
  }

  /** Runs steps, and gives the last payload as JSON with single quotes. */
  public String run(String... steps) {
    return runOn("null", steps);
  }

  public String runOn(String payload, String... steps) {
    Object result = project.runOn(Json.parse(payload.replace('\'', '"')), steps);
    return Json.write(result).replace('"', '\'');
  }

  public String failure(String... steps) {
    return project.failure(steps);
  }

  @Override
  public void close() {
    if (server != null) {
      server.close();
    }
  }
}
