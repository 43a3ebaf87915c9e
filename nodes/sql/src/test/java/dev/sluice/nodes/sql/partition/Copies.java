package dev.sluice.nodes.sql.partition;

import dev.sluice.api.value.Json;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.positions.ShownPosition;
import dev.sluice.engine.positions.StoredPositions;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.state.Mark;
import dev.sluice.nodes.sql.Backend;
import dev.sluice.nodes.sql.Shop;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A project with a source, {@code db}, and a {@code target}. */
final class Copies implements AutoCloseable {
  final TestProject project;
  private final Shop source;
  private final TestDatabase targetServer;

  Copies(Path home, Backend from, Backend to) {
    source = from.open(home);
    project = source.project();
    boolean onServer = to == Backend.POSTGRESQL || to == Backend.MARIADB;
    targetServer = onServer ? TestDatabase.create(Server.valueOf(to.name())) : null;
    String file = "{url: 'jdbc:" + to.name().toLowerCase(Locale.ROOT) + ":target.db'}";
    project.connection("target", onServer ? targetServer.yaml() : file);
  }

  static String query(String select, String column, int count) {
    return "query: {connection: db, sql: %s, partition: {column: %s, count: %s}}"
        .formatted(Json.write(select), column, count);
  }

  static String sql(String connection, String statements) {
    return "sql: {connection: %s, sql: %s}".formatted(connection, Json.write(statements));
  }

  /** Makes the table {@code t} in the source, with the ids from 1. */
  Copies withRows(int count) {
    String values =
        IntStream.rangeClosed(1, count)
            .mapToObj(id -> "(%d, 'name %<d')".formatted(id))
            .collect(Collectors.joining(", "));
    run(sql("db", "create table t (id integer, name varchar(20)); insert into t values " + values));
    return this;
  }

  String run(String... steps) {
    return source.run(steps);
  }

  String inTarget(String select) {
    return run("query: {connection: target, sql: " + Json.write(select) + "}");
  }

  /** How many rows and different ids the table {@code copy} has, as in {@code 10/10}. */
  String copied() {
    return inTarget("select count(*) as n, count(distinct id) as ids from copy")
        .replaceAll("\\[\\{'n':(\\d+),'ids':(\\d+)}]", "$1/$2");
  }

  /** What {@code sluice state} shows. */
  List<String> positions() {
    try (Project open = project.open()) {
      return new StoredPositions(open.service(Bookkeeper.class))
          .all().stream().map(mark -> new ShownPosition(mark).valueText()).toList();
    }
  }

  List<Mark> marks() {
    try (Project open = project.open()) {
      return open.service(Bookkeeper.class).marks().all();
    }
  }

  @Override
  public void close() {
    source.close();
    if (targetServer != null) {
      targetServer.close();
    }
  }
}
