package dev.sluice.nodes.sql.watermark;

import dev.sluice.api.FlowException;
import dev.sluice.api.Scope;
import dev.sluice.api.Suggestions;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.RowLayout;
import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.Connections;
import dev.sluice.jdbc.GenericDialect;
import dev.sluice.jdbc.MariaDbDialect;
import dev.sluice.jdbc.QueryRows;
import dev.sluice.jdbc.Session;
import dev.sluice.jdbc.SqliteDialect;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The user's select, asked for ranges of its watermark column. Use it in a turn on the transaction.
 */
public final class Selection {

  private static final Set<Kind> TIMES =
      Set.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMP_WITH_ZONE);
  private static final Set<Kind> NUMBERS = Set.of(Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT);

  private final Session session;
  private final BoundSql select;
  private final List<Column> columns;
  private final int index;
  private final String quoted;
  private final Bounds bounds;

  /** Null for an empty table in SQLite, where only values have types. */
  private final @Nullable Kind kind;

  public Selection(Session session, BoundSql select, List<Column> columns, String column) {
    this.session = session;
    this.select = select;
    this.columns = columns;
    index = require(column);
    quoted = "q." + session.dialect().quote(name());
    if (!(session.dialect() instanceof SqliteDialect)) {
      kind = declaredKind();
      bounds = new TypedBounds(quoted, kind);
      return;
    }
    Object sample = one(from("max(" + quoted + ")"));
    if (sample instanceof String text) {
      boolean zoned = usable(text) instanceof OffsetDateTime;
      kind = zoned ? Kind.TIMESTAMP_WITH_ZONE : Kind.TIMESTAMP;
      bounds = new TextBounds(quoted, text, zoned);
    } else {
      kind = sample == null ? null : Kind.FLOAT;
      bounds = new TypedBounds(quoted, Kind.FLOAT);
    }
  }

  private Kind declaredKind() {
    ColumnType type = columns.get(index).type();
    boolean inexact = type.kind() == Kind.FLOAT && type.size() == Float.SIZE;
    if (inexact || !(TIMES.contains(type.kind()) || NUMBERS.contains(type.kind()))) {
      String declared = type.declared() == null ? "another type" : type.declared().sql();
      throw new FlowException(
          "A watermark needs numbers, dates or timestamps that compare exactly, but \"%s\" has %s. Choose another column, or cast it in the select."
              .formatted(name(), declared));
    }
    return type.kind();
  }

  String name() {
    return columns.get(index).name();
  }

  String connection() {
    return session.name();
  }

  List<Column> columns() {
    return columns;
  }

  /** The index of a column, whatever its case, or -1. */
  int find(String column) {
    return new RowLayout(columns).find(column);
  }

  int require(String column) {
    int found = find(column);
    if (found < 0) {
      throw new FlowException(
          "The select has no column \""
              + column
              + "\" for the watermark."
              + Suggestions.forName(column, Column.names(columns)));
    }
    return found;
  }

  /** A row's watermark: a number, a date or a timestamp. */
  Object valueIn(Object[] row) {
    Object value = usable(row[index]);
    if (!isOfItsKind(value)) {
      throw new FlowException(
          "The watermark column \""
              + name()
              + "\" holds both numbers and times. Convert them in the select.");
    }
    return value;
  }

  private Object usable(@Nullable Object value) {
    Object usable = Points.usable(value);
    if (value == null) {
      throw new FlowException(
          "The watermark column \"%s\" is NULL in a row, which would never be read. Give it a value, or select coalesce(%<s, ...) as the column."
              .formatted(name()));
    }
    if (usable == null) {
      throw new FlowException(
          "The watermark column \"%s\" holds %s, which is no number and no time in ISO 8601. Correct it, or leave it out in the select."
              .formatted(name(), Values.describe(value)));
    }
    return usable;
  }

  private boolean isOfItsKind(Object value) {
    return kind == null || TIMES.contains(kind) == !(value instanceof Number);
  }

  void requireFits(Object position) {
    if (!isOfItsKind(position)) {
      throw new FlowException(
          "The position %s does not fit the column \"%s\". Correct startAfter, or a stored one with \"sluice state reset\"."
              .formatted(Values.text(position), name()));
    }
  }

  /** The zone of its times that have none. MariaDB spells a TIMESTAMP in the session's, UTC. */
  ZoneId zone(ZoneId ofProject) {
    if (kind != Kind.TIMESTAMP || !(session.dialect() instanceof MariaDbDialect)) {
      return ofProject;
    }
    BoundSql noRows = from(quoted).text(" limit 0");
    try (PreparedStatement statement = session.dialect().prepare(session.reading(), noRows);
        ResultSet result = statement.executeQuery()) {
      boolean isInstant = result.getMetaData().getColumnTypeName(1).equalsIgnoreCase("timestamp");
      return isInstant ? ZoneOffset.UTC : ofProject;
    } catch (SQLException e) {
      throw session.failure(e);
    }
  }

  /** A position that a person has chosen, with a zone only if the column has one. */
  Object asInColumn(Object position, ZoneId zone) {
    Object value = usable(position);
    if (kind == Kind.TIMESTAMP_WITH_ZONE
        && value instanceof Temporal
        && !(value instanceof OffsetDateTime)) {
      return Points.time(Points.of(value)).atZone(zone).toOffsetDateTime();
    }
    boolean needsNoZone = kind != null && kind != Kind.TIMESTAMP_WITH_ZONE;
    return needsNoZone && value instanceof OffsetDateTime stamp
        ? stamp.atZoneSameInstant(zone).toLocalDateTime()
        : value;
  }

  /** Fails for a row that no range would find. */
  void refuseUnusableRows() {
    // With a limit instead of the count, PostgreSQL may bet on finding one early in a full scan.
    BoundSql count = from("count(*)").text(" where " + bounds.unusable());
    if (one(count) instanceof Number found && found.longValue() > 0) {
      Object[] row = new Object[columns.size()];
      row[index] = one(limited(from(quoted).text(" where " + bounds.unusable()), 0));
      var unused = valueIn(row);
    }
  }

  /** The highest point of all rows, if there are any. */
  @Nullable BigDecimal top() {
    return pointOf(from("max(" + quoted + ")"));
  }

  /** The point that lies about so many rows after another, if there are as many. */
  @Nullable BigDecimal ahead(@Nullable BigDecimal point, int rows) {
    return pointOf(limited(from(quoted).append(bounds.beyond(point)), rows - 1));
  }

  /** At least the rows between two limits, in order. */
  RowSource between(@Nullable Floor floor, @Nullable BigDecimal ceiling) {
    return QueryRows.run(
        session, session.reading(), from("*").append(bounds.between(floor, ceiling)));
  }

  /** Joins the scope's transaction again, which sets its savepoints anew after a commit. */
  Session session(Scope scope) {
    return scope.service(Connections.class).session(session.name(), scope);
  }

  private BoundSql from(String what) {
    return new BoundSql().text("select " + what + " from (").append(select).text("\n) q");
  }

  private BoundSql limited(BoundSql sql, int skipped) {
    return session.dialect() instanceof GenericDialect
        ? sql.text(" offset " + skipped + " rows fetch next 1 rows only")
        : sql.text(" limit 1 offset " + skipped);
  }

  private @Nullable BigDecimal pointOf(BoundSql sql) {
    Object value = one(sql);
    return value == null ? null : Points.of(usable(value));
  }

  private @Nullable Object one(BoundSql sql) {
    try (QueryRows rows = QueryRows.run(session, session.reading(), sql)) {
      Batch batch = rows.next();
      return batch == null ? null : batch.row(0)[0];
    }
  }
}
