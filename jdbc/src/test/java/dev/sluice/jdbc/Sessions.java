package dev.sluice.jdbc;

import dev.sluice.testing.servers.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Drives sessions as the engine and the nodes do. */
final class Sessions {
  private Sessions() {}

  static Connections connections(Path home, ConnectionSettings settings) {
    return new Connections(List.of(settings), home, Sessions.class.getClassLoader(), false);
  }

  static ConnectionSettings settings(String url) {
    return ConnectionSettings.of("db", url);
  }

  static ConnectionSettings settings(TestDatabase database) {
    return new ConnectionSettings(
        "db", database.url(), database.user(), database.password(), false, true, false, Map.of());
  }

  static void write(Session session, String sql) {
    try {
      Dialect.execute(session.writing(), sql);
    } catch (SQLException e) {
      throw session.failure(e);
    }
  }

  static QueryRows select(Session session, String sql) {
    return QueryRows.run(session, session.reading(), new BoundSql().text(sql));
  }

  static Object one(Session session, String sql) {
    try (QueryRows rows = select(session, sql)) {
      return rows.next().row(0)[0];
    }
  }
}
