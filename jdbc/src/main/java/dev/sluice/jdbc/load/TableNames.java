package dev.sluice.jdbc.load;

import dev.sluice.jdbc.Session;
import java.sql.SQLException;

/** Lets SQL name a table as a write does. */
public final class TableNames {
  private TableNames() {}

  /** The quoted name of the table that a write would find, or else of the text's parts as given. */
  public static String quote(Session session, String text) {
    TableName name = TableName.parse(text);
    Sql sql = new Sql(session, session.reading());
    try {
      return Catalog.create(sql)
          .find(name)
          .map(Table::sql)
          .orElseGet(() -> sql.qualified(name.parts().stream().map(TableName.Part::name).toList()));
    } catch (SQLException e) {
      throw session.failure(e);
    }
  }
}
