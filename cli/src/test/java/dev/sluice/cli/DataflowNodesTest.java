package dev.sluice.cli;

import static dev.sluice.api.dataflow.DataflowStatus.FINISHED;
import static dev.sluice.api.dataflow.DataflowStatus.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.Message;
import dev.sluice.api.node.Outcome;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataflowNodesTest extends DataflowFixture {
  private static final String SAY = "log: {message: '{{ msg.topic }}:{{ message.status }}'}";
  private static final String EACH_CHECK =
      "wait: interval, every: 10ms, status: EDITED, stopAfterMatch: false";

  @BeforeEach
  void makeJobs() {
    files.flow("quick", "log: {message: done}").flow("slow", PARKED);
  }

  private static String check(String options) {
    return "check-dataflow-status: {dataflow: quick, " + options + "}";
  }

  private Message result(String flow, Message first) {
    Outcome outcome = run(flow, first).join();
    assertThat(outcome.error()).isNull();
    return outcome.result();
  }

  private static Message naming(String dataflow) {
    return new Message().set("dataflowIdentification", dataflow);
  }

  private static Map<?, ?> payload(Message message) {
    return (Map<?, ?>) message.payload();
  }

  @Test
  void theMessageWinsAndARefusalIsThePayload() {
    files.put(
        "flows/say.yaml",
        "parameters: {a: 0, b: 0}\nsteps:\n  - log: {message: 'a{{ param.a }} b{{ param.b }}'}");
    files.flow("start", "start-dataflow: {dataflow: say, parameters: {a: 1, b: 1}}");
    files.flow("stop", "stop-dataflow:").flow("look", "check-dataflow-status: {dataflow: quick}");
    serve();

    Message started = result("start", naming("").set("parameters", Map.of("b", 2L)));
    Message unknown = result("look", naming("nobody"));

    assertThat(started.get("ok")).isEqualTo(true);
    assertThat(String.join(" ", Values.object(payload(started)).keySet()))
        .isEqualTo("pipelineId status message timeStamp metrics retryAttempt nextRetryTimeStamp");
    eventually(() -> assertThat(files.logs()).contains("a1 b2"));
    assertThat(unknown.get("ok")).isEqualTo(false);
    assertThat(Json.write(unknown.payload()))
        .startsWith("{\"error\":\"There is no dataflow \\\"nobody\\\".");
    assertThat(Json.write(result("stop", new Message()).payload()))
        .contains("No dataflow is named.");
    assertThat(Json.write(result("start", new Message().set("resetOrigin", "yes")).payload()))
        .contains("true or false");
    start("slow");
    assertThat(result("stop", naming("slow")).get("ok")).isEqualTo(true);
    assertThat(trail("slow")).contains("STOPPING");
  }

  @Test
  void theJobSeesWhatTheRunHasWritten() {
    files.flow("reader", "read: {path: handed.json}", "write: {path: seen.json}");
    String outcome =
        Json.write(
            files.runOn(
                List.of(Map.of("n", 1L)),
                "write: {path: handed.json}",
                "start-dataflow: {dataflow: reader}",
                "check-dataflow-status: {dataflow: reader, wait: interval, status: [FINISHED, RUN_ERROR]}"));

    assertThat(outcome).contains("\"status\":\"FINISHED\"");
    assertThat(files.text("seen.json")).contains("\"n\":1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "write: {path: out.json}",
        "sql: {connection: db, sql: create table t (n int)}",
        "publish-event: {event: e}",
        "file-operations: {operation: delete, source: old.txt}"
      })
  void waitingWithUncommittedWritesNamesCommit(String write) {
    files.connection("db", "{url: 'jdbc:sqlite:shop.db'}").put("old.txt", "old");
    String wait = check("wait: interval, status: EDITED");
    String first = "json-generator: {json: {n: 1}}";

    assertThat(files.failure(first, write, "block: {steps: [" + wait + "]}"))
        .contains("Put a commit step");
    assertThat(
            Json.write(
                files.run(
                    first,
                    write,
                    "commit:",
                    "sql: {connection: temp, sql: create table t (n int)}",
                    wait)))
        .contains("EDITED");
  }

  @Test
  void aWaitingJobGivesBackItsConnection() {
    try (TestDatabase database = TestDatabase.create(Server.POSTGRESQL)) {
      database.execute("create table t (n int)");
      String count = "query: {connection: db, sql: select count(*) as n from t}";
      files.connection("db", database.yaml());
      files.flow(
          "waiter",
          count,
          "write-table: {connection: db, table: t}",
          "commit:",
          count,
          "log: {message: '{{ message }}'}",
          check("wait: interval, status: FINISHED"),
          count,
          "write-table: {connection: db, table: t}");
      serve();
      start("waiter");
      eventually(() -> assertThat(files.logs()).contains("[{\"n\":1}]"));

      database.execute("set lock_timeout = '50s'; truncate t");
      start("quick");

      awaitStatus("waiter", FINISHED);
      assertThat(database.one("select n from t")).isEqualTo("0");
    }
  }

  @Test
  void aBriefStatusIsHeardAndTheBadgeFollows() {
    files.flow(
        "watch",
        "flow-in:",
        check("wait: interval, every: 1h, status: FINISHING"),
        "status:",
        "log: {message: '{{ msg.status.fill }} {{ msg.status.text }}'}");
    serve();
    CompletableFuture<Outcome> waiting = run("watch", new Message());
    eventually(() -> assertThat(files.logs()).contains("yellow waiting for FINISHING"));

    start("quick");

    assertThat(payload(waiting.join().result()).get("status")).isEqualTo("FINISHING");
    eventually(() -> assertThat(files.logs()).contains("green quick: FINISHING"));
  }

  @Test
  void aTimeoutHasTheLastOutputAndAnUnknownDataflowFails() {
    files.flow(
        "watch",
        check("wait: interval, status: [FINISHED, STOPPED], timeout: 50ms")
            + "\noutputs: [[throw: {message: first}], [throw: {message: second}], [log: {message: late}]]");
    serve();

    assertThat(payload(result("watch", new Message())).get("status")).isEqualTo("EDITED");
    assertThat(files.logs()).containsExactly("late");
    assertThat(run("watch", naming("nobody")).join().error())
        .hasMessageContaining("no dataflow \"nobody\"");
  }

  @Test
  void withoutStopAfterMatchEachCheckSendsAndANewMessageReplacesTheWait() {
    files.flow("watch", check(EACH_CHECK), SAY);
    serve();
    CompletableFuture<Outcome> old = run("watch", new Message().set("topic", "old"));
    eventually(
        () -> assertThat(files.logs()).filteredOn("old:EDITED"::equals).hasSizeGreaterThan(2));

    CompletableFuture<Outcome> next = run("watch", new Message().set("topic", "new"));

    assertThat(old.join().error()).isNull();
    eventually(() -> assertThat(files.logs()).endsWith("new:EDITED", "new:EDITED", "new:EDITED"));
    assertThat(next).isNotDone();
  }

  @Test
  void withoutStopAfterMatchTheTimeoutEndsAWaitThatMatchesNoMore() {
    files.flow("watch", check(EACH_CHECK + ", timeout: 1s"), SAY);
    serve();
    CompletableFuture<Outcome> wait = run("watch", new Message().set("topic", "only"));
    eventually(() -> assertThat(files.logs()).contains("only:EDITED"));

    start("quick");

    assertThat(wait.join().error()).isNull();
  }

  @Test
  void asATriggerItStartsAChainAndSendsOnceOrAlways() {
    String trigger = "wait: interval, every: 10ms, status: FINISHED, restartOnMessage: false";
    files.flow(
        "watch",
        check(trigger),
        "log: {message: once}",
        check(trigger + ", stopAfterMatch: false"),
        "log: {message: always}");
    serve();
    assertThat(dataflows.state("watch").status()).isEqualTo(RUNNING);

    start("quick");

    eventually(() -> assertThat(files.logs()).filteredOn("always"::equals).hasSizeGreaterThan(3));
    assertThat(files.logs()).containsOnlyOnce("once");
  }

  @Test
  void theCalendarDecidesWhenItChecks() {
    LocalTime now = LocalTime.now(ZoneOffset.UTC).withNano(0);
    String late = ", status: EDITED, timeout: 100ms";
    files.flow(
        "open",
        check(
            "wait: between, from: '%s', to: '%s'".formatted(now.minusHours(1), now.plusHours(1))
                + late));
    files.flow(
        "closed",
        check(
            "wait: between, from: '%s', to: '%s'".formatted(now.plusHours(1), now.minusHours(1))
                + late));
    files.flow("later", check("wait: at, at: '%s'".formatted(now.plusHours(1)) + late));
    serve();

    assertThat(
            Stream.of("open", "closed", "later").map(flow -> result(flow, new Message()).get("ok")))
        .containsExactly(true, false, false);

    // A machine that takes longer to begin the wait has missed the time, and tries again.
    eventually(this::checksAtATimeThatIsNear);
  }

  private void checksAtATimeThatIsNear() {
    Instant due = Instant.now().plusSeconds(3).truncatedTo(ChronoUnit.SECONDS);
    String flow = "soon-" + due.getEpochSecond();
    LocalTime at = LocalTime.ofInstant(due, ZoneOffset.UTC);
    files.flow(flow, check("wait: at, at: '%s', status: EDITED, timeout: 15s".formatted(at)));
    assertThat(result(flow, new Message()).get("ok")).isEqualTo(true);
    assertThat(Instant.now()).isAfterOrEqualTo(due);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      dataflow: quik                                              | Did you mean "quick"?
      wait: interval, status: FINSHED                             | Did you mean "finished"?
      wait: hourly, status: FINISHED                              | "hourly" is not a choice
      status: FINISHED                                            | Say how to wait
      wait: interval                                              | Say what to wait for
      wait: interval, status: [STOPPED, STOPPED]                  | named twice
      wait: interval, status: STOPPED, days: mon                  | only with "wait: between" or "wait: at"
      wait: between, status: STOPPED, from: 8:00                  | needs "from" and "to"
      wait: at, status: STOPPED, at: 25:00                        | "25:00" is no time of day
      wait: at, status: STOPPED, at: 8:00, days: [mo]             | "mo" is no day
      wait: interval, status: STOPPED, restartOnMessage: false    | Give its name
      """)
  void aWrongOptionIsNamed(String options, String error) {
    assertThat(files.failure("check-dataflow-status: {" + options + "}"))
        .startsWith("flows/main.yaml:2:")
        .contains(error);
  }
}
