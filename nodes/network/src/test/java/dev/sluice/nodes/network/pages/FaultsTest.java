package dev.sluice.nodes.network.pages;

import static dev.sluice.nodes.network.pages.Api.Answer.json;
import static dev.sluice.nodes.network.pages.Api.Answer.status;
import static dev.sluice.nodes.network.pages.Api.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.Message;
import dev.sluice.api.value.Json;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.run.Launch;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest {

  private static final String ONE_PAGE = "paging: {by: header}, ";
  private static final String WRITE = "write-table: {connection: db, table: t}";

  private TestProject project;

  @BeforeEach
  void begin(@TempDir Path home) {
    project = new TestProject(home).connection("db", "{url: 'jdbc:sqlite:a.db'}");
  }

  private String table() {
    return Json.write(project.run("query: {connection: db, sql: select id from t order by id}"))
        .replace('"', '\'');
  }

  @Test
  void passingFaultsAreRepeatedWithGrowingPauses() {
    try (Api api = Api.inTurn(status(503), Api.Answer.HANG_UP, status(429), json(records(0, 1)))) {
      assertThat(project.run(api.step("/", ONE_PAGE + "retry: {delay: 5ms}")))
          .isEqualTo(List.of(Map.of("id", 0L)));
      assertThat(project.logs())
          .map(line -> line.replaceFirst(".*again in ", ""))
          .containsExactly("0.005 s.", "0.01 s.", "0.02 s.");
    }
  }

  @Test
  void attemptsRunOutAndLastingFaultsGetJustOne() {
    try (Api api = Api.inTurn(status(500))) {
      assertThat(project.failure(api.step("/", ONE_PAGE + "retry: {attempts: 3, delay: 1ms}")))
          .contains("answered 500");
      assertThat(api.requests).hasSize(3);
    }
    try (Api api = Api.inTurn(status(401))) {
      assertThat(project.failure(api.step("/a?key=hidden", ONE_PAGE)))
          .contains("/a answered 401")
          .doesNotContain("hidden");
      assertThat(api.requests).hasSize(1);
    }
    try (Api api = Api.inTurn(Api.Answer.SILENCE)) {
      assertThat(project.failure(api.step("/", ONE_PAGE + "timeout: 50ms, retry: {attempts: 1}")))
          .contains("no response");
    }
  }

  @Test
  void retryAfterSetsThePauseAndUsesNoAttempt() {
    Api.Answer longAgo = status(503, "Retry-After", "Wed, 21 Oct 2015 07:28:00 GMT");
    try (Api api = Api.inTurn(status(429, "Retry-After", "0.05"), longAgo, json("[]"))) {
      project.run(api.step("/", ONE_PAGE + "retry: {attempts: 1, delay: 1ms}"));
      assertThat(project.logs())
          .map(line -> line.replaceFirst(".*again in ", ""))
          .containsExactly("0.05 s.", "0.001 s.");
    }
    for (String until : List.of("3600", "Fri, 01 Jan 2100 00:00:00 GMT")) {
      try (Api api = Api.inTurn(status(429, "Retry-After", until))) {
        assertThat(project.failure(api.step("/", ONE_PAGE))).contains("429", "maxWait");
      }
    }
  }

  @Test
  void aStopEndsAPauseAndARequest() {
    for (Api.Answer answer : List.of(status(429, "Retry-After", "600"), Api.Answer.SILENCE)) {
      try (Api api = Api.inTurn(answer);
          Project open = project.flow("main", api.step("/", ONE_PAGE + "timeout: 10m")).open()) {
        Launch run =
            open.start(open.load(project.path("flows/main.yaml")), Map.of(), new Message());
        await().until(() -> !api.requests.isEmpty());
        run.cancel("Stopped.");

        await().until(run.outcome()::isDone);
        assertThat(run.outcome().join().error()).hasMessageContaining("Stopped.");
      }
    }
  }

  @Test
  void onlyTheFirstOriginGetsCredentials() {
    AtomicReference<String> home = new AtomicReference<>();
    try (Api other =
            new Api(
                request ->
                    json(
                        "[]",
                        "Link",
                        "<"
                            + (request.number("n") == 0 ? "/?n=1" : home.get() + "/last")
                            + ">; rel=next"));
        Api api = Api.inTurn(json("[]", "Link", "<" + other.url() + ">; rel=next"), json("[]"))) {
      home.set(api.url());
      project.run(
          api.step(
              "/",
              ONE_PAGE
                  + "authType: bearer, password: t0ken, query: {key: k}, headers: {X-Key: k, Cookie: a=b}"));

      assertThat(api.requests)
          .hasSize(2)
          .allSatisfy(
              request ->
                  assertThat(request.headers().keySet())
                      .contains("Authorization", "X-key", "Cookie"));
      assertThat(other.requests)
          .hasSize(2)
          .allSatisfy(
              request ->
                  assertThat(request.headers().keySet())
                      .doesNotContain("Authorization", "X-key", "Cookie"));
      assertThat(other.urls()).containsExactly("/", "/?n=1");
    }
  }

  /** Ten records in pages of two, which can be read in every way. */
  private static Api.Answer page(int from) {
    int to = Math.min(10, from + 2);
    String link = "/?key=s3cret&at=" + to;
    String next = to == 10 ? "" : ",'cursor':" + to + ",'link':'" + link + "'";
    return json(
        "{'data':" + records(from, to) + next + "}",
        "Link",
        to == 10 ? "" : "<" + link + ">; rel=next");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "offset, parameter: at",
        "page, start: 0",
        "cursor, parameter: at, next: $.cursor",
        "link, next: $.link",
        "header"
      })
  void aFailedCopyResumesAfterItsLastCommitAndAFinishedOneStartsOver(String paging) {
    AtomicBoolean broken = new AtomicBoolean(true);
    try (Api api =
        new Api(
            request -> {
              int from = request.number("at") + 2 * request.number("page");
              return (broken.get() && from == 6) || !request.parameter("key").equals("s3cret")
                  ? status(400)
                  : page(from);
            })) {
      String step =
          api.step("/?key=s3cret", "records: $.data, commitEvery: 3, paging: {by: " + paging + "}");
      assertThat(project.failure(step, WRITE)).contains("page 4");
      assertThat(table()).isEqualTo(records(0, 4));
      try (Project open = project.open()) {
        assertThat(open.service(Bookkeeper.class).marks().all())
            .singleElement()
            .asString()
            .doesNotContain("s3cret");
      }

      broken.set(false);
      assertThat(project.failure(step, WRITE, "sql: {connection: db, sql: delete from later}"))
          .contains("later");
      assertThat(project.run(step, WRITE)).isEqualTo(Map.of("rows", 0L));
      assertThat(table()).isEqualTo(records(0, 10));

      assertThat(project.run(step, WRITE)).isEqualTo(Map.of("rows", 10L));
    }
  }

  @Test
  void anotherTokenIsAnotherCopyUnlessResumeKeySaysOtherwise() {
    try (Api api =
        new Api(
            request ->
                request.number("offset") == 4 && request.headers().getFirst("Token").equals("old")
                    ? status(401)
                    : page(request.number("offset")))) {
      String options =
          "records: $.data, commitEvery: 2, paging: {by: offset}, headers: {Token: %s}";
      assertThat(project.failure(api.step("/", options.formatted("old")), WRITE)).contains("401");
      assertThat(project.run(api.step("/", options.formatted("other")), WRITE))
          .isEqualTo(Map.of("rows", 10L));

      String keyed = options + ", resumeKey: acme";
      assertThat(project.failure(api.step("/", keyed.formatted("old")), WRITE)).contains("401");
      assertThat(project.run(api.step("/", keyed.formatted("new")), WRITE))
          .isEqualTo(Map.of("rows", 6L));
    }
  }
}
