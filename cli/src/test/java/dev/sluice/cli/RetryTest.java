package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.history.RunRecord;
import dev.sluice.engine.positions.StoredPositions;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.state.Mark;
import dev.sluice.testing.servers.StateStore;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(StateStore.class)
class RetryTest extends HistoryFixture {
  @Parameter StateStore stateStore;
  private static final String FAILED = "status=failed";

  private Shell.Result retry(int status, String id, String... options) {
    return shell.expect(
        status,
        Stream.concat(Stream.of("runs", "retry", id), Stream.of(options)).toArray(String[]::new));
  }

  @BeforeEach
  void chooseState() {
    project.stateIn(stateStore);
  }

  @Test
  void aCommandIsRepeatedOnceWithItsWholeInputAndClock() {
    String rows =
        IntStream.range(0, 5000)
            .mapToObj(n -> "{\"n\": " + n + "}")
            .collect(Collectors.joining(",", "[", "]"));
    project
        .put("in.json", rows)
        .flow(
            "load",
            "change: {rules: [{t: set, p: 'payload[0].n', to: 'payload[0].n + 1', tot: jsonata}]}",
            "write-table: {connection: db, table: '{{ param.table }}'}",
            FRAGILE,
            "log: {message: '{{ metadata.execution.startTimestamp }}'}");
    run(1, "load", "--input", "in.json", "--param", "table=t", "--now", "1970-01-01T00:00:05Z");
    String first = lastRun("load").id();
    retry(1, first);
    String second = lastRun("load").id();
    mend();

    assertThat(retry(1, first).err()).contains("has been retried as " + second);
    Shell.Result result = retry(0, second, "--json");

    assertThat(result.out()).contains("\"retryOf\":\"" + second + "\"").hasLineCount(1);
    assertThat(result.err()).contains("log: 5000");
    assertThat(database.one("select count(*) || ' ' || min(n) || ' ' || sum(n) from t"))
        .isEqualTo("5000 1 12497501");
    assertThat(retry(1, lastRun("load").id()).err()).contains("has succeeded");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "block: {steps: [{" + INSERT + "}, {commit: {}}]}",
        "for-each: {transaction: each, steps: [{" + INSERT + "}]}",
        "object-store: {store: s, operation: insert, document: {n: 1}}"
      })
  void workThatStayedNeedsForce(String lasting) {
    project.flow("load", "json-generator: {json: [1]}", lasting, FRAGILE);
    run(1, "load");
    mend();
    String id = lastRun("load").id();

    assertThat(retry(1, id).err()).contains("may have stayed", "--force");
    retry(0, id, "--force");
  }

  @Test
  void whatACatchNodeCommitsNeedsNoForce() {
    project.flow("load", FRAGILE, "catch: {}", INSERT);
    run(1, "load");
    mend();

    retry(0, lastRun("load").id());

    assertThat(loaded()).isEqualTo("1");
  }

  @Test
  void aCopyGoesOnFromItsPosition() {
    database.execute("create table source as select generate_series(1, 6) n");
    database.execute("alter table t add constraint small check (n < 5)");
    project.flow(
        "copy",
        "query: {connection: db, sql: select n from source, watermark: {column: n, commitEvery: 2}}",
        LOAD);
    run(1, "copy");
    database.execute("alter table t drop constraint small");

    retry(0, lastRun("copy").id());

    assertThat(loaded()).isEqualTo("1 2 3 4 5 6");
  }

  @Test
  void aRunThatWasRepeatedByHandNeedsForce() {
    project.flow("load", FRAGILE, INSERT);
    run(1, "load", "--param", "day=1");
    run(1, "load", "--param", "day=2");
    mend();
    run(0, "load", "--param", "day=1");
    List<RunRecord> runs = runs("load");

    assertThat(retry(1, runs.get(2).id()).err())
        .contains(runs.get(0).id() + " has since succeeded");
    retry(0, runs.get(1).id());
  }

  @Test
  void aFileComesBackUnderItsOwnName() {
    project.put("in/failed/a.csv", "older").put("in/a.csv.done", "");
    project.flow("take", capture("doneFile: .done"), "read: {}", LOAD, DELETE);
    drop("a.csv", 1, "x");
    run(1, "take");
    String id = lastRun("take").id();
    project.put("in/failed/a (2).csv", "n\n1\n2\n");

    retry(0, id);

    assertThat(loaded()).isEqualTo("1 2");
    assertThat(project.files("in")).containsExactly("failed/a.csv");
    assertThat(lastRun("take").retryOf()).isEqualTo(id);
    assertThat(lastRun("take").trigger().subject()).isEqualTo("in/a.csv");
    assertThat(retry(1, id).err()).contains("has been retried");
  }

  @Test
  void aServerTakesTheFileThatACommandRetries() {
    project.flow("take", capture(""), FRAGILE, "read: {}", LOAD, DELETE);
    try (ServedProject server = serveWithApi()) {
      drop("a.csv", 1);
      String id = awaitRun(server, FAILED, "retryable", "true");
      mend();

      assertThat(retry(0, id).err()).contains("has in/a.csv back", "has succeeded");
      assertThat(server.post("/runs/" + id + "/retry", "{}").statusCode()).isEqualTo(409);
    }
    assertThat(loaded()).isEqualTo("1");
  }

  @Test
  void anEventThatWasSetAsideIsQueuedAgain() {
    project
        .flow("publish", "publish-event: {event: placed, body: {n: 7}}")
        .flow("take", "event-in: {event: placed, attempts: 2}", LOAD, FRAGILE);
    run(0, "publish");
    run(1, "take");
    assertThat(retry(1, lastRun("take").id()).err()).contains("takes it again by itself");
    run(1, "take");
    mend();

    retry(0, lastRun("take").id());

    assertThat(loaded()).isEqualTo("7");
    assertThat(shell.expect(0, "state", "events", "list").err()).contains("No events");
  }

  @Test
  void aRequestIsRepeatedAsItWasReceived() {
    project.flow(
        "api",
        "http-in: {url: '/orders/:id', method: post}",
        "function: {func: 'msg.payload.n += Number(msg.req.params.id) + msg.req.get(\"Content-Type\").length; return msg;'}",
        LOAD,
        FRAGILE,
        "http-response: {}");
    try (ServedProject server = serveWithApi()) {
      assertThat(server.postRoot("/orders/100", "{n: 1}").statusCode()).isEqualTo(500);
      String id = awaitRun(server, FAILED, "retryable", "true");
      assertThat(server.get("/runs/" + id).body())
          .contains("POST /orders/:id", "\"input\":{\"n\":1}");
      mend();

      assertThat(server.post("/runs/" + id + "/retry", "{}").statusCode()).isEqualTo(200);
      awaitRun(server, "status=succeeded", "retryOf", id);
    }
    assertThat(loaded()).isEqualTo(String.valueOf(101 + "application/json".length()));
  }

  @Test
  void aRetriedTimeIsNotMadeUpAgain() {
    project.flow("nightly", "schedule: {cron: '0 0 1 1 *'}\nid: tick", FRAGILE, INSERT);
    serveWithApi().close();
    try (Project open = project.open()) {
      Bookkeeper bookkeeper = open.service(Bookkeeper.class);
      Mark last = new StoredPositions(bookkeeper).all().get(0);
      bookkeeper
          .marks()
          .save(
              List.of(
                  new Mark(last.owner(), last.name(), OffsetDateTime.parse("2020-06-01T00:00Z"))));
    }
    try (ServedProject server = serveWithApi()) {
      awaitRun(server, FAILED, "retryable", "true");
    }
    mend();

    retry(0, lastRun("nightly").id());
    try (ServedProject server = serveWithApi()) {
      // A run that is made up comes before one that is asked for.
      server.postRoot("/inject/tick", "{}");
      await().until(() -> server.each("id", "/runs?status=succeeded").size() >= 2);
    }

    assertThat(runs("nightly"))
        .extracting(run -> run.trigger().subject())
        .filteredOn(time -> time.contains("-01-01T00:00:00"))
        .hasSize(2);
    assertThat(loaded()).isEqualTo("1 1");
  }

  @Test
  void aDataflowIsStartedAgain() {
    project.flow(
        "job",
        FRAGILE,
        "sql: {connection: db, sql: 'insert into t (n) values ({{ param.n }}::int)'}");
    shell.expect(1, "dataflow", "start", "job", "--param", "n=5");
    mend();

    retry(0, lastRun("job").id());

    assertThat(loaded()).isEqualTo("5");
    assertThat(lastRun("job").trigger().kind()).isEqualTo("dataflow");
    assertThat(shell.expect(0, "dataflow", "status", "job").out()).contains("FINISHED");
  }
}
