package dev.sluice.jdbc.load;

import dev.sluice.api.rows.RowSource;
import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.Dialect;
import dev.sluice.jdbc.QueryRows;
import dev.sluice.jdbc.Session;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Runs statements on a session's connection, in a way that its run can cancel. */
record Sql(Session session, Connection connection) {
  /** Makes something of a result's current row. */
  interface RowMapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  @Override
  public Connection connection() {
    session.catchUp();
    return connection;
  }

  Dialect dialect() {
    return session.dialect();
  }

  String quote(String name) {
    return dialect().quote(name);
  }

  String qualified(List<String> path) {
    return path.stream().map(this::quote).collect(Collectors.joining("."));
  }

  /** The quoted names with commas between them. */
  String list(List<String> names) {
    StringJoiner list = new StringJoiner(", ");
    names.forEach(name -> list.add(quote(name)));
    return list.toString();
  }

  /** The format, filled with each quoted name in turn. */
  String each(List<String> names, String format, String between) {
    return names.stream()
        .map(name -> format.replace("%s", quote(name)))
        .collect(Collectors.joining(between));
  }

  /** Returns the number of rows changed. */
  long execute(String sql) throws SQLException {
    try (Statement statement = connection().createStatement();
        Session.Watch unused = session.watch(statement)) {
      statement.execute(sql);
      return statement.getUpdateCount();
    }
  }

  <T> List<T> query(String sql, RowMapper<T> mapper, Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection().prepareStatement(sql);
        Session.Watch unused = session.watch(statement)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      return all(statement.executeQuery(), mapper);
    }
  }

  /** Streams a query's result, which has the connection until it is closed. */
  RowSource rows(String sql) {
    return QueryRows.run(session, connection(), new BoundSql().text(sql));
  }

  /** The first column of a query, as text. */
  List<String> texts(String sql, Object... parameters) throws SQLException {
    return query(sql, row -> row.getString(1), parameters);
  }

  /** Reads a result to its end, and closes it. */
  static <T> List<T> all(ResultSet result, RowMapper<T> mapper) throws SQLException {
    try (result) {
      List<T> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(mapper.map(result));
      }
      return rows;
    }
  }
}
