package dev.sluice.jdbc;

import static dev.sluice.jdbc.Sessions.connections;
import static dev.sluice.jdbc.Sessions.one;
import static dev.sluice.jdbc.Sessions.settings;
import static dev.sluice.jdbc.Sessions.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.FlowException;
import dev.sluice.api.transaction.Resource;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionsTest {
  @TempDir Path home;

  private FlowException failureToOpen(ConnectionSettings settings) {
    try (Connections connections = connections(home, settings)) {
      connections.resource("db").open().close();
    } catch (FlowException e) {
      assertThat(e.getMessage()).contains("connection \"db\"").doesNotContain("\n", "Exception");
      return e;
    }
    throw new AssertionError("It opened");
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:postgresql://h/d?user=u&password=a%40b&ssl=true, a@b",
    "jdbc:mariadb://u:s3cret@h/d, s3cret",
    "jdbc:mysql://(host=h)(password=s3cret)/d, s3cret",
    "jdbc:sqlserver://h;trustStorePassword={a;b};x=1, {a;b}",
    "jdbc:oracle:thin:scott/tiger@h:1521:d, tiger"
  })
  void findsSecretsInAUrl(String url, String secret) {
    assertThat(settings(url).secrets()).contains(secret);
    assertThat(settings(url).toString()).doesNotContain(secret);
  }

  @Test
  void namesWhatIsWrongWithTheSettings() {
    assertThat(failureToOpen(settings("jdbc:postgres://h/d")))
        .hasMessageContaining("jdbc:postgresql:");
    assertThat(failureToOpen(settings("jdbc:oracle:thin:@h"))).hasMessageContaining("lib/");
    assertThat(failureToOpen(settings("postgres://h/d"))).hasMessageContaining("JDBC URL");
    assertThat(failureToOpen(settings("jdbc:sqlite:no/x.db"))).hasMessageContaining("no folder");
    assertThat(failureToOpen(settings("jdbc:mariadb:/?password=s3cret")))
        .hasMessageNotContaining("s3cret");
    assertThat(
            failureToOpen(
                new ConnectionSettings(
                    "db", "jdbc:h2:mem:", null, null, true, true, false, Map.of())))
        .hasMessageContaining("fresh");
    assertThatThrownBy(() -> connections(home, settings("jdbc:sqlite:")).resource("tmp"))
        .hasMessageContaining("Did you mean \"temp\"?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgresql", "mariadb"})
  void aServerThatIsDownIsAPassingFault(String scheme) throws IOException {
    int port;
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = socket.getLocalPort();
    }
    FlowException failure =
        failureToOpen(settings("jdbc:" + scheme + "://127.0.0.1:" + port + "/d"));
    assertThat(failure).hasMessageContaining("refused");
    assertThat(failure.isPassing()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void aWrongPasswordIsAPassingFault(Server server) {
    try (TestDatabase database = TestDatabase.create(server)) {
      FlowException failure =
          failureToOpen(
              new ConnectionSettings(
                  "db", database.url(), database.user(), "s3cret", false, true, false, Map.of()));
      assertThat(failure).hasMessageContaining("password").hasMessageNotContaining("s3cret");
      assertThat(failure.isPassing()).as("no fault of the data of a run").isTrue();
    }
  }

  @Test
  void mariaDbsDriverServesMySqlUrlsAndItsDemandForTlsIsExplained() {
    try (TestDatabase database = TestDatabase.create(Server.MARIADB)) {
      String url =
          database.url().replace("jdbc:mariadb:", "jdbc:mysql:") + "&user=sluice&password=sluice";
      Session session = connections(home, settings(url)).resource("db").open();
      assertThat(one(session, "select @@tx_isolation")).isEqualTo("READ-COMMITTED");
      session.close();
      FlowException failure = failureToOpen(settings(url.replace("sslMode=disable&", "")));
      assertThat(failure).hasMessageContaining("add sslMode=disable");
      assertThat(failure.isPassing()).as("no fault of the data of a run").isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPooledConnectionCarriesNothingOver(Server server) {
    boolean postgres = server == Server.POSTGRESQL;
    try (TestDatabase database = TestDatabase.create(server);
        Connections connections = connections(home, settings(database))) {
      database.execute("create table ours (n int)");
      List<Object> ids = new ArrayList<>();
      for (int run = 0; run < 8; run++) {
        Session session = connections.resource("db").open();
        ids.add(one(session, postgres ? "select pg_backend_pid()" : "select connection_id()"));
        assertThat(one(session, postgres ? "show time zone" : "select @@time_zone"))
            .isIn("UTC", "+00:00");
        assertThat(one(session, "select count(*) from ours")).isEqualTo(0L);
        write(session, "create temporary table mine (n int)");
        write(session, postgres ? "set time zone 'Asia/Tokyo'" : "set time_zone = '+09:00'");
        if (run == 4) {
          write(session, postgres ? "set search_path = ''" : "use mysql");
        }
        session.commit();
        session.close();
      }
      assertThat(new HashSet<>(ids)).hasSizeLessThan(5);
    }
  }

  @Test
  void thePoolGivesTheRealCauseOfAFailure() {
    TestDatabase database = TestDatabase.create(Server.POSTGRESQL);
    try (Connections connections = connections(home, settings(database))) {
      connections.resource("db").open().close();
      database.close();
      assertThatThrownBy(connections.resource("db")::open).hasMessageContaining("does not exist");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc:sqlite:", "jdbc:duckdb:", "jdbc:sqlite::memory:"})
  void aTemporaryDatabaseIsPrivateAndLeavesNothing(String url) {
    Resource<Session> temporary = connections(home, settings(url)).resource("db");
    Session first = temporary.open();
    Session second = temporary.open();
    write(first, "create table t (n int)");
    first.commit();
    write(second, "create table t (n int)");
    first.close();
    second.close();
    assertThat(temporary.isOnePerRun()).isTrue();
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void sweepsWhatAKilledProcessSpilled() throws IOException {
    Path left = Files.createTempDirectory("sluice-duckdb-dead-");
    Files.createFile(left.resolve("lock"));
    connections(home, settings("jdbc:duckdb:")).resource("db").open().close();
    assertThat(left).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc:sqlite:", "jdbc:duckdb:"})
  void keptStagingSurvivesAFailedRun(String url) {
    Connections keeping =
        new Connections(List.of(settings(url)), home, getClass().getClassLoader(), true);
    for (int run = 0; run < 2; run++) {
      Session session = keeping.resource("db").open();
      write(session, "create table t (n int primary key)");
      write(session, "insert into t values (1)");
      assertThatThrownBy(() -> write(session, "insert into t values (1)"))
          .isInstanceOf(FlowException.class);
      session.rollback();
      session.close();
    }
    Session look = connections(home, settings(url + ".sluice/staging/db.db")).resource("db").open();
    assertThat(one(look, "select count(*) from t")).isEqualTo(1L);
    look.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void runsTakeTurnsAtAFile(boolean fresh) throws InterruptedException {
    Resource<Session> file =
        connections(
                home,
                new ConnectionSettings(
                    "db", "jdbc:sqlite:a.db", null, null, fresh, true, false, Map.of()))
            .resource("db");
    Session first = file.open();
    write(first, "create table t (n int)");
    write(first, "insert into t values (1)");
    AtomicReference<Object> seen = new AtomicReference<>();
    Thread other =
        new Thread(
            () -> {
              Session second = file.open();
              write(second, "create table if not exists t (n int)");
              seen.set(one(second, "select count(*) from t"));
              second.close();
            });
    other.start();
    await()
        .until(
            () -> other.getState() == (fresh ? Thread.State.WAITING : Thread.State.TIMED_WAITING));
    first.commit();
    first.close();
    other.join();
    assertThat(seen).hasValue(fresh ? 0L : 1L);
  }
}
