package dev.sluice.engine.state;

import dev.sluice.api.FlowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** All tables of a shared state, opened to be copied whole from or to a state folder. */
final class SharedTables implements AutoCloseable {
  /** These have rows in a state that is new, or has merely been looked at. */
  private static final Set<String> BOOKKEEPING =
      Set.of(
          StateIdentity.TABLE,
          StateOwner.TABLE,
          "processes",
          "cluster",
          "requests",
          "set_numbers",
          "event_numbers",
          "history_changes",
          "journal_progress");

  private final SharedState place;
  private final StateDatabase database;
  private final SetContents sets;

  SharedTables(SharedState place) {
    this.place = place;
    this.database =
        new StateDatabase(new PostgresStorage(place, Migrations.STATE, SharedTables::allowTime));
    this.sets = new SetContents(database);
  }

  private static void allowTime(Connection connection) throws SQLException {
    connection.setNetworkTimeout(Runnable::run, 0);
    try (Statement statement = connection.createStatement()) {
      statement.execute("set idle_in_transaction_session_timeout = 0");
    }
  }

  Optional<StateIdentity> identity() {
    return identityOf(database);
  }

  private static Optional<StateIdentity> identityOf(StateDatabase any) {
    return any.query(StateIdentity.SELECT, StateIdentity::read).stream().findFirst();
  }

  /**
   * Runs work in one transaction, as the only process there is. Those that start meanwhile wait.
   */
  <T> T alone(Supplier<T> work) {
    List<T> result = new ArrayList<>();
    database.transaction(
        () -> {
          if (holdsState()) {
            database.onConnection(connection -> StateOwner.refuseStranger(place, connection));
          }
          database.update("lock table processes in exclusive mode");
          if (has("processes where not pg_try_advisory_xact_lock(id)")) {
            throw StateFiles.inUse(place);
          }
          if (has("journals")) {
            throw StateFiles.unsettled(place);
          }
          database.update(
              "lock table " + String.join(", ", Migrations.tables()) + " in exclusive mode");
          // One that is merely cut off must not go on with what it has read.
          database.update("delete from processes");
          result.add(work.get());
        });
    return result.get(0);
  }

  private boolean has(String rows) {
    return !database.query("select 1 from " + rows + " limit 1", row -> true).isEmpty();
  }

  /** Whether replacing it would lose anything. */
  boolean holdsState() {
    return identity().filter(StateIdentity::moved).isEmpty()
        && Migrations.tables().stream()
            .filter(table -> !BOOKKEEPING.contains(table))
            .anyMatch(this::has);
  }

  /** Like {@link #exportTo}, as of one moment and without holding anybody up. */
  void exportSnapshotTo(Path folder) {
    var unused =
        database.snapshot(
            () -> {
              exportTo(folder);
              return true;
            });
  }

  /** Makes an empty folder a state folder with the same state, within {@link #alone}. */
  void exportTo(Path folder) {
    try (LocalTables local = LocalTables.in(folder)) {
      for (StateDatabase target : local.databases()) {
        target.transaction(
            () ->
                LocalTables.tablesOf(target)
                    .forEach(table -> new TableCopy(database, target, table).run()));
      }
      identity().ifPresent(identity -> adopt(local.state(), identity));
    }
    for (String set : setsIn(database)) {
      Path files = folder.resolve(StateFiles.SETS).resolve(set);
      try {
        // One that is still being filled stays empty, as a crash would leave it.
        var unused = sets.download(set, Files.createDirectories(files));
      } catch (IOException e) {
        throw FlowException.io("write", files, e);
      }
    }
  }

  /** Replaces all with a folder's state, within {@link #alone}. Returns the folder's new note. */
  StateTie importFrom(LocalTables local) {
    for (StateDatabase source : local.databases()) {
      LocalTables.tablesOf(source).forEach(table -> new TableCopy(source, database, table).run());
    }
    database.update("delete from requests");
    database.update("delete from set_files");
    setsIn(local.state()).stream()
        .map(local.folder().resolve(StateFiles.SETS)::resolve)
        .filter(Files::isDirectory)
        .forEach(sets::upload);
    database.onConnection(StateIdentity::ensure);
    database.onConnection(connection -> StateOwner.replace(place, connection));
    StateIdentity identity = identityOf(local.state()).or(this::identity).orElseThrow();
    adopt(database, identity);
    return identity.tieTo(place);
  }

  private static List<String> setsIn(StateDatabase any) {
    return any.query("select folder from stored_sets", row -> row.getString(1));
  }

  private static void adopt(StateDatabase target, StateIdentity identity) {
    target.update("delete from " + StateIdentity.TABLE);
    target.update("insert into " + StateIdentity.TABLE + " values (1, ?, 0)", identity.id());
  }

  /** Keeps the machines that still name it from going on with it, within {@link #alone}. */
  void markMoved() {
    database.update("update " + StateIdentity.TABLE + " set moved = 1");
  }

  @Override
  public void close() {
    database.close();
  }
}
