package dev.sluice.nodes.sql.cron;

import dev.sluice.jdbc.Dialect;
import dev.sluice.jdbc.MariaDbDialect;
import dev.sluice.jdbc.PostgresDialect;
import dev.sluice.jdbc.Session;
import dev.sluice.nodes.sql.cron.fetch.Zoning;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Has all selects of an extraction see the database as it was at one time, in the project's zone.
 */
final class Snapshot {
  private final Session session;
  private final Dialect dialect;
  private final Zoning zoning;

  /** What ends the extraction's own settings, the latest first. */
  private final Deque<String> undoings = new ArrayDeque<>();

  private @Nullable Connection connection;

  Snapshot(Session session, Zoning zoning) {
    this.session = session;
    this.dialect = session.dialect();
    this.zoning = zoning;
  }

  /**
   * Opens a REPEATABLE READ transaction, unless the run has one open already.
   *
   * @param needsTime whether the result is wanted
   * @return a reading of the clock from before the snapshot
   */
  @Nullable Moment open(boolean needsTime) {
    boolean joins = session.isInTransaction();
    connection = session.reading();
    try {
      // A later step that joins this snapshot cannot read the clock early enough itself.
      Moment moment = joins && isServer() ? session.attachment(Moment.class) : null;
      if (moment == null && (needsTime || (isServer() && !joins))) {
        moment = Moment.read(connection, dialect, zoning.zone());
      }
      if (!joins && !dialect.isEmbedded()) {
        connection.rollback();
        isolate(connection);
        if (moment != null) {
          session.attach(moment);
        }
      }
      enterZone();
      return moment;
    } catch (SQLException e) {
      throw session.failure(e);
    }
  }

  private boolean isServer() {
    return dialect instanceof PostgresDialect || dialect instanceof MariaDbDialect;
  }

  private void isolate(Connection open) throws SQLException {
    if (isServer()) {
      execute("set transaction isolation level repeatable read");
      return;
    }
    for (int level :
        List.of(Connection.TRANSACTION_REPEATABLE_READ, Connection.TRANSACTION_SERIALIZABLE)) {
      if (open.getMetaData().supportsTransactionIsolationLevel(level)) {
        open.setTransactionIsolation(level);
        return;
      }
    }
  }

  private void enterZone() throws SQLException {
    Optional<String> setting = zoning.enter();
    if (setting.isPresent()) {
      execute(setting.get());
      zoning.leave().ifPresent(undoings::push);
    }
  }

  /** MariaDB's DDL and LOCK TABLES end the transaction, and with it its isolation level. */
  void reopenIfCommitted() {
    if (dialect instanceof MariaDbDialect && !session.isInTransaction()) {
      try {
        isolate(session.reading());
      } catch (SQLException e) {
        throw session.failure(e);
      }
    }
  }

  /**
   * The connection for the selects.
   *
   * @param writes whether they write, or statements follow them that may
   */
  Connection hold(boolean writes) {
    Connection held = writes ? session.writing() : session.reading();
    // Embedded databases read outside any transaction, where each select would see newer data.
    if (dialect.isEmbedded() && !session.isInTransaction()) {
      try {
        execute("begin");
        undoings.push("rollback");
      } catch (SQLException e) {
        throw session.failure(e);
      }
    }
    return held;
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = Objects.requireNonNull(connection).createStatement()) {
      statement.execute(sql);
    }
  }

  /** Leaves the session as other steps expect it. Further calls do nothing. */
  synchronized void close() {
    try {
      while (!undoings.isEmpty()) {
        execute(undoings.pop());
      }
    } catch (SQLException ignored) {
      // The connection is broken or its transaction has failed, which its next use will tell.
    }
  }
}
