package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.Dialect;
import dev.sluice.jdbc.PostgresDialect;
import dev.sluice.nodes.sql.cron.config.CronSql;
import dev.sluice.nodes.sql.cron.config.Placeholder;
import dev.sluice.nodes.sql.cron.config.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts parameters in the place of a statement's placeholders. */
public final class Parameters {
  private Parameters() {}

  /** The statement with one value for each placeholder, in their order. */
  public static BoundSql bind(
      CronSql.Statement statement, @Nullable Object[] values, Dialect dialect) {
    BoundSql sql = new BoundSql();
    List<Placeholder> placeholders = statement.placeholders();
    return statement
        .sql()
        .appendTo(sql, i -> add(sql, placeholders.get(i).type(), values[i], dialect));
  }

  /**
   * On PostgreSQL a value's type would otherwise depend on its size, or on its being null. Text is
   * left open, as a quoted literal is, so that it compares with a uuid or an enum.
   */
  static void add(BoundSql sql, ValueType type, @Nullable Object value, Dialect dialect) {
    if (dialect instanceof PostgresDialect && type != ValueType.TEXT) {
      sql.text("cast(").value(value).text(" as " + inPostgres(type) + ")");
    } else {
      sql.value(value);
    }
  }

  static String inPostgres(ValueType type) {
    return switch (type) {
      case TEXT -> "text";
      case INTEGER -> "int4";
      case LONG -> "int8";
      case FLOAT -> "float8";
      case DECIMAL -> "numeric";
      case BOOLEAN -> "bool";
      case DATE -> "date";
      case TIMESTAMP -> "timestamptz";
      case BYTES -> "bytea";
    };
  }
}
