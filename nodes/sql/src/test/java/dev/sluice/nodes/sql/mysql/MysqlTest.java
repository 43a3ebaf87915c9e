package dev.sluice.nodes.sql.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.value.Json;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.run.DeployType;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.flows.TestRuntime;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MysqlTest {
  private final TestDatabase database = TestDatabase.create(Server.MARIADB);
  private TestProject project;
  private TestRuntime runtime;

  @BeforeEach
  void start(@TempDir Path home) {
    database.execute(
        "create table jobs (id int auto_increment primary key, name varchar(60) unique, due datetime)");
    project = new TestProject(home).connection("db", database.yaml());
    runtime = new TestRuntime(project).between("mysql: {connection: db}");
  }

  @AfterEach
  void stop() {
    runtime.close();
    database.close();
  }

  private String call(String sql, String payload) {
    runtime.send("{topic: " + Json.write(sql) + ", payload: " + payload + "}");
    return Json.write(runtime.next("out").payload()).replace('"', '\'');
  }

  private String failure(String sql, String payload) {
    project.flow("once", "mysql: {connection: db}");
    try (Project once = project.open()) {
      Message message = Message.of(TestProject.yaml(payload)).set("topic", sql);
      return once.start(once.load(project.path("flows/once.yaml")), Map.of(), message)
          .outcome()
          .join()
          .error()
          .getMessage();
    }
  }

  @Test
  void anObjectFillsNamesOutsideQuotesAndComments() {
    assertThat(
            call(
                "insert into jobs (name) values (:name) -- :note?",
                "{name: \"O'Shea \\\\' or 1 -- Ελένη 🍵\"}"))
        .isEqualTo("{'fieldCount':0,'affectedRows':1,'insertId':1,'warningStatus':0}");
    assertThat(database.one("select name from jobs")).isEqualTo("O'Shea \\' or 1 -- Ελένη 🍵");
    assertThat(call("select ':id?' as a, :id + :id as b, @x := :none as c", "{id: 2, none: null}"))
        .isEqualTo("[{'a':':id?','b':4,'c':null}]");
  }

  @Test
  void anArrayFillsQuestionMarksAndInnerArraysAreLists() {
    assertThat(call("insert into jobs (id, name) values ?", "[[[1, a], [2, b], [3, c]]]"))
        .contains("'affectedRows':3");
    assertThat(
            call(
                "select ?? from ?? where id in (?) order by id limit ?",
                "[[id, jobs.name], jobs, [3, 2], 1]"))
        .isEqualTo("[{'id':2,'name':'b'}]");
    assertThat(call("select count(*) as n from jobs where id not in (:ids)", "{ids: []}"))
        .isEqualTo("[{'n':3}]");
  }

  @Test
  void anObjectNamesColumnsOnlyAfterSet() {
    call("insert into jobs set ?", "[{id: 7, name: a}]");

    assertThat(call("select id from jobs where name = ?", "[a]")).isEqualTo("[{'id':7}]");
    assertThat(call("select id from jobs where name = ?", "[{name: 1}]")).isEqualTo("[]");
  }

  @Test
  void severalStatementsOrACallGiveAnArrayOfResults() {
    call("create procedure two() again:begin select 1 as a; select 2 as b; end", "null");

    assertThat(call("select ? as a; select ? as b;", "[1, 2]")).isEqualTo("[[{'a':1}],[{'b':2}]]");
    assertThat(call("call two()", "null")).startsWith("[[{'a':1}],[{'b':2}],{'fieldCount':0");
  }

  @Test
  void valuesStayExact() {
    assertThat(call("select 9007199254740993 as i, 1.10 as d, date '2027-03-01' as day", "null"))
        .isEqualTo("[{'i':9007199254740993,'d':1.10,'day':'2027-03-01'}]");
  }

  @Test
  void aStatementStaysCommittedWhenWhatFollowsFails() {
    assertThat(
            failure(
                "insert into jobs (name) values ('a'); insert into jobs (name) values ('a')",
                "null"))
        .contains("Duplicate entry");
    assertThat(database.one("select count(*) from jobs")).isEqualTo("1");
  }

  @Test
  void aTransactionMustEndInItsMessage() {
    call("start transaction; insert into jobs (name) values ('kept'); commit", "null");

    assertThat(failure("start transaction; insert into jobs (name) values ('open')", "null"))
        .contains("leaves a transaction open");
    assertThat(database.one("select name from jobs")).isEqualTo("kept");
  }

  @Test
  void mistakesAreNamed() {
    assertThat(failure("select :nmae", "{name: 1}")).contains("Did you mean \"name\"?");
    assertThat(failure("select ?, ?", "[1]")).contains("more ? than msg.payload has values");
    assertThat(failure("select ?", "5")).contains("must be an array");
    assertThat(failure(null, "5")).contains("msg.topic must hold the SQL");
    assertThat(project.failure("mysql: {}")).contains("either \"connection\" or \"mydb\"");
    project.put("local.txt", "1");
    assertThat(
            failure(
                "load data local infile '" + project.path("local.txt") + "' into table jobs",
                "null"))
        .containsIgnoringCase("local");
    assertThat(database.one("select count(*) from jobs")).isEqualTo("0");
  }

  @Test
  void aServerThatIsDownIsAPassingFault() throws IOException {
    try (ServerSocket unused = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      project.connection(
          "db",
          "{url: 'jdbc:mariadb://127.0.0.1:" + unused.getLocalPort() + "/x', password: hush}");
    }
    project.flow("once", "mysql: {connection: db}");
    try (Project once = project.open()) {
      Message message = new Message().set("topic", "select 1");
      FlowException error =
          once.start(once.load(project.path("flows/once.yaml")), Map.of(), message)
              .outcome()
              .join()
              .error();

      assertThat(error.isPassing()).isTrue();
      assertThat(error)
          .hasMessageContaining("Cannot open connection \"db\"")
          .hasMessageNotContaining("hush");
    }
  }

  @Test
  void aConfigNodeGivesDatesInItsZone() {
    deployWithConfigNode();
    database.execute("insert into jobs (due) values ('2027-03-01 12:00')");
    runtime.press("start", "{topic: 'select due from jobs'}");

    assertThat(runtime.next("end").payload())
        .isEqualTo(List.of(Map.of("due", OffsetDateTime.parse("2027-03-01T12:00+02:00"))));
  }

  private void deployWithConfigNode(String... more) {
    URI address = URI.create(database.url().substring("jdbc:".length()));
    List<String> nodes = new ArrayList<>(List.of(more));
    nodes.add("{id: tab, type: tab}");
    nodes.add(
        "{id: config, type: MySQLdatabase, host: localhost, port: '%s', db: %s, tz: '+02:00', charset: UTF8, credentials: {user: %s, password: %s}}"
            .formatted(
                address.getPort(),
                address.getPath().substring(1),
                database.user(),
                database.password()));
    nodes.add("{id: start, z: tab, type: feed, wires: [[call]]}");
    nodes.add("{id: call, z: tab, type: mysql, mydb: config, wires: [[end]]}");
    nodes.add("{id: end, z: tab, type: probe}");
    assertThat(runtime.nodes(DeployType.FULL, nodes.toArray(String[]::new))).isEmpty();
  }

  @Test
  void checkWarnsOfBothKindsOfStepOnOneDatabase() {
    project.flow(
        "alone",
        "mysql: {connection: db}",
        "mysql: {connection: db}",
        "sql: {connection: temp, sql: select 1}");
    project.flow("load", "sql: {connection: db, sql: select 1}");
    project.flow("mixed", "call-flow: {flow: load}", "mysql: {connection: db}");
    deployWithConfigNode("{id: other, z: tab, type: sql, connection: db, sql: select 1}");

    try (Project checked = project.open()) {
      assertThat(checked.warnings(checked.flowFiles()))
          .allMatch(
              warning -> warning.message().contains("hold a transaction on connection \"db\""))
          .extracting(warning -> warning.place().brief())
          .containsExactlyInAnyOrder("flows/mixed.yaml:3", "flows.json:1");
    }
  }
}
