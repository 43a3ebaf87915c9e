package dev.sluice.jdbc.load;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.value.Values;
import dev.sluice.jdbc.Session;
import java.io.ByteArrayInputStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** Sends rows by LOAD DATA LOCAL, from memory. */
final class LoadData extends StreamTransport {
  /** The codes by which MariaDB, MySQL and their driver say that local data is turned off. */
  private static final Set<Integer> FORBIDDEN = Set.of(1148, 3948, 4166);

  private static final int DATA_CUT = 1265;

  private final Sql sql;
  private final String command;

  /** A row that the server changed or skipped. For local data it only warns of that. */
  static final class Warning extends SQLException {
    private static final long serialVersionUID = 1L;

    Warning(String message, int code) {
      super(message, null, code);
    }
  }

  LoadData(Sql sql, Table table, List<TableColumn> columns) {
    super(new TabbedText(LoadData::spell));
    this.sql = sql;
    StringJoiner fields = new StringJoiner(", ", "(", ")");
    StringJoiner decoded = new StringJoiner(", ", " set ", "").setEmptyValue("");
    for (int i = 0; i < columns.size(); i++) {
      String name = sql.quote(columns.get(i).name());
      String variable = "@field" + i;
      Optional<String> decoding = decoding(columns.get(i), variable);
      fields.add(decoding.isPresent() ? variable : name);
      decoding.ifPresent(expression -> decoded.add(name + " = " + expression));
    }
    // Spelled in hex, the marks mean the same under every sql_mode.
    command =
        """
        load data local infile 'rows' into table %s character set utf8mb4
        fields terminated by x'09' escaped by x'5c' lines terminated by x'0a' %s%s"""
            .formatted(table.sql(), fields, decoded);
  }

  private static Optional<String> decoding(TableColumn column, String variable) {
    if (column.kind() == ColumnType.Kind.BYTES) {
      return Optional.of("unhex(" + variable + ")");
    }
    return column.baseType().equals("bit")
        ? Optional.of("cast(" + variable + " as unsigned)")
        : Optional.empty();
  }

  private static String spell(Object value) {
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : Values.text(value);
  }

  /** Asks by loading no rows. */
  boolean isAllowed() throws SQLException {
    if (!sql.connection().isWrapperFor(org.mariadb.jdbc.Connection.class)) {
      return false;
    }
    try {
      send(new byte[0], 0, 0);
      return true;
    } catch (SQLException e) {
      if (FORBIDDEN.contains(e.getErrorCode())) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public String text() {
    return command;
  }

  @Override
  public void send(byte[] bytes, int from, int to) throws SQLException {
    try (Statement statement = sql.connection().createStatement();
        Session.Watch unused = sql.session().watch(statement)) {
      statement
          .unwrap(org.mariadb.jdbc.Statement.class)
          .setLocalInfileInputStream(new ByteArrayInputStream(bytes, from, to - from));
      statement.execute(command);
      if (statement.getWarnings() != null) {
        failOnWarning(statement);
      }
    }
  }

  /** JDBC's warnings lack the level, which tells a mere note, such as one on replication. */
  private static void failOnWarning(Statement statement) throws SQLException {
    try (ResultSet warnings = statement.executeQuery("show warnings")) {
      while (warnings.next()) {
        int code = warnings.getInt("Code");
        if (!warnings.getString("Level").equals("Note") || code == DATA_CUT) {
          throw new Warning(warnings.getString("Message"), code);
        }
      }
    }
  }
}
