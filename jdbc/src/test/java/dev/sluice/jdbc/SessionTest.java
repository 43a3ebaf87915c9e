package dev.sluice.jdbc;

import static dev.sluice.jdbc.Sessions.connections;
import static dev.sluice.jdbc.Sessions.one;
import static dev.sluice.jdbc.Sessions.settings;
import static dev.sluice.jdbc.Sessions.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.FlowException;
import dev.sluice.api.transaction.Savepoint;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest {
  @TempDir Path home;

  private Session open(ConnectionSettings settings) {
    return connections(home, settings).resource("db").open();
  }

  private static void assertNeverCommitsAfterAnError(Session session) {
    write(session, "create table t (n int primary key)");
    assertThatThrownBy(() -> write(session, "insert into t values (1), (1)"))
        .isInstanceOf(DatabaseException.class);
    assertThatThrownBy(session::commit).hasMessageContaining("cannot commit");
    session.close();
  }

  @Test
  void aCommitNeverDropsWorkSilently() {
    assertNeverCommitsAfterAnError(open(settings("jdbc:duckdb:")));
    try (TestDatabase database = TestDatabase.create(Server.POSTGRESQL)) {
      assertNeverCommitsAfterAnError(open(settings(database)));
    }
  }

  @Test
  void sqliteCannotUndoAScopeOnceItHasRolledBack() {
    Session session = open(settings("jdbc:sqlite:"));
    write(session, "create table t (n int primary key)");
    Savepoint scope = session.savepoint();
    assertThatThrownBy(() -> write(session, "insert or rollback into t values (1), (1)"))
        .isInstanceOf(DatabaseException.class);
    assertThatThrownBy(scope::undo).hasMessageContaining("whole transaction");
    session.close();
  }

  @Test
  void aSqliteReaderHoldsNoLockAfterwards() {
    Session reader = open(settings("jdbc:sqlite:a.db"));
    Session writer = open(settings("jdbc:sqlite:a.db?busy_timeout=0"));
    reader.savepoint();
    assertThat(one(reader, "select count(*) from sqlite_schema")).isEqualTo(0L);
    write(writer, "create table t (n int)");
    writer.commit();
    assertThat(one(reader, "select count(*) from sqlite_schema")).isEqualTo(1L);
    reader.close();
    writer.close();
  }

  @Test
  void aDeadlockOnMariaDbCannotBeUndoneInPart() {
    try (TestDatabase database = TestDatabase.create(Server.MARIADB)) {
      database.execute(
          "create table t (n int primary key); insert into t select seq from seq_1_to_50");
      Session small = open(settings(database));
      Session large = open(settings(database));
      write(small, "delete from t where n = 1");
      write(large, "delete from t where n > 1");
      Savepoint scope = small.savepoint();
      // Whichever comes second closes the circle, and the server gives up the smaller transaction.
      CompletableFuture<Void> other =
          CompletableFuture.runAsync(() -> write(large, "delete from t where n = 1"));
      assertThatThrownBy(() -> write(small, "delete from t where n = 2"))
          .isInstanceOfSatisfying(FlowException.class, e -> assertThat(e.isPassing()).isTrue());
      other.join();
      assertThatThrownBy(scope::undo).hasMessageContaining("whole transaction");
      assertThatThrownBy(small::commit).hasMessageContaining("cannot commit");
      small.close();
      large.close();
    }
  }

  private static void assertCancels(Session session, String endless) {
    CompletableFuture<Object> running = CompletableFuture.supplyAsync(() -> one(session, endless));
    await()
        .until(
            () -> {
              session.cancel();
              return running.isDone();
            });
    assertThatThrownBy(running::join).hasCauseInstanceOf(DatabaseException.class);
    session.rollback();
    assertThat(one(session, "select 1")).isEqualTo(1L);
    session.close();
  }

  @ParameterizedTest
  @EnumSource
  void cancelStopsAServersStatement(Server server) {
    try (TestDatabase database = TestDatabase.create(server)) {
      assertCancels(
          open(settings(database)),
          server == Server.POSTGRESQL
              ? "select pg_sleep(60)"
              : "select max(md5(seq)) from seq_1_to_100000000000");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc:sqlite:", "jdbc:duckdb:"})
  void cancelStopsAnEmbeddedStatement(String url) {
    assertCancels(
        open(settings(url)),
        "with recursive r(n) as (select 1 union all select n + 1 from r) select max(n) from r");
  }
}
