package dev.sluice.nodes.network.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.value.Values;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.project.Trial;
import dev.sluice.nodes.network.Certificates;
import dev.sluice.nodes.network.NetworkFixture;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaTest extends NetworkFixture {
  private static final AtomicInteger TOPICS = new AtomicInteger();
  private static KafkaBroker broker;
  private static Admin admin;

  private final String topic = "topic" + TOPICS.incrementAndGet();
  private final String in =
      "kafka-in: {connection: log, topic: " + topic + ", group: " + topic + ", %s}";
  private final String out = "kafka-out: {connection: log, topic: " + topic + ", %s}";
  private final String load = "write-table: {connection: shop, table: t}";
  private TestDatabase database;

  @BeforeAll
  static void startBroker(@TempDir Path folder) throws IOException {
    broker = new KafkaBroker(folder);
    admin = Admin.create(broker.client());
  }

  @AfterAll
  static void stopBroker() {
    admin.close();
    broker.close();
  }

  @BeforeEach
  void makeTopic() throws Exception {
    admin.createTopics(List.of(new NewTopic(topic, 2, (short) 1))).all().get();
    eventually(() -> assertThat(admin.listTopics().names().get()).contains(topic));
    database = closing(TestDatabase.create(Server.POSTGRESQL));
    database.execute("create table t (n int constraint lucky check (n <> -13), price numeric)");
    project
        .connection("log", "{url: 'kafka://127.0.0.1:" + broker.port + "'}")
        .connection("shop", database.yaml());
  }

  private Map<TopicPartition, OffsetAndMetadata> offsets() throws Exception {
    return admin.listConsumerGroupOffsets(topic).partitionsToOffsetAndMetadata().get();
  }

  private long committed() throws Exception {
    return offsets().values().stream().mapToLong(OffsetAndMetadata::offset).sum();
  }

  private void send(Object... values) {
    project.runOn(List.of(values), out.formatted("key: same"));
  }

  @Test
  void copiesRowsThroughATopicOnce() throws Exception {
    String query =
        "query: {connection: shop, sql: 'select n, 0.10 as price from generate_series(1, 5000) n'}";
    assertThat(project.run(query, out.formatted("key: '{{ item.n }}'")))
        .isEqualTo(Map.of("rows", 5000L));

    project.run(in.formatted("batch: 2000"), load);
    project.run(in.formatted(""), load);

    assertThat(database.query("select count(*), count(distinct n), min(price) from t"))
        .containsExactly(List.of("5000", "5000", "0.10"));
    assertThat(committed()).isEqualTo(5000);
  }

  @Test
  void dryRunMovesNoOffset() throws Exception {
    send(Map.of("n", 1L), Map.of("n", 2L));

    project.dryRun(true).run(in.formatted(""), load);
    assertThat(committed()).isZero();

    project.dryRun(false).run(in.formatted(""), load);
    assertThat(database.query("select count(*) from t")).containsExactly(List.of("2"));
  }

  @Test
  void offsetsStayUntilTheRunCommits() throws Exception {
    send(Map.of("n", 1L), Map.of("n", -13L));

    assertThat(project.failure(in.formatted(""), load)).contains("lucky");
    assertThat(committed()).isZero();

    database.execute("alter table t drop constraint lucky");
    project.run(in.formatted(""), load);
    assertThat(database.one("select count(*) from t")).isEqualTo("2");
  }

  @Test
  void kafkasOwnToolsCanResetTheGroup() throws Exception {
    send(Map.of("n", 1L));
    project.run(in.formatted(""), load);

    Map<TopicPartition, OffsetAndMetadata> starts = new HashMap<>(offsets());
    starts.replaceAll((partition, offset) -> new OffsetAndMetadata(0));
    admin.alterConsumerGroupOffsets(topic, starts).all().get();
    project.run(in.formatted(""), load);

    assertThat(database.one("select count(*) from t")).isEqualTo("2");
  }

  @Test
  void aBadRecordIsNamedOrPutAside() {
    send(Map.of("n", 1L), "not json", Map.of("n", 2L));

    assertThat(project.failure(in.formatted(""), load))
        .containsPattern(topic + "-\\d:1: Not valid JSON")
        .contains("rejects");
    project.run(in.formatted("rejects: bad.csv"), load);

    assertThat(database.one("select sum(n) from t")).isEqualTo("3");
    assertThat(project.text("bad.csv")).contains("same,not json");
  }

  @Test
  void aNewGroupMayStartAtTheEndAndSeeKeysAndHeaders() {
    send("old");
    String latest = in.formatted("from: latest, format: text, metadata: true");
    project.run(latest);
    project.runOn("new", out.formatted("key: same, headers: {origin: shop}"));

    runtime().steps(latest, "split:", "{probe: , id: out}");

    assertThat(Values.object((Map<?, ?>) runtime().next("out").payload()))
        .containsEntry("value", "new")
        .containsEntry("_key", "same")
        .containsEntry("_offset", 1L)
        .containsEntry("_headers", Map.of("origin", "shop"));
  }

  @Test
  void repeatsNothingWhenTheBrokerIsGoneAtTheCommit() throws Exception {
    send(Map.of("n", 1L));
    project.connection(
        "log",
        "{url: 'kafka://127.0.0.1:"
            + broker.port
            + "', properties: {default.api.timeout.ms: 2000, session.timeout.ms: 6000}}");
    runtime()
        .steps(
            in.formatted(""),
            load,
            "exec: {command: 'touch loaded; until [ -e go ]; do sleep 0.05; done'}",
            "{feed: , id: in}",
            out.formatted("key: same, timeout: 2m"));
    eventually(() -> assertThat(project.path("loaded")).exists());

    broker.close();
    try {
      project.put("go", "");
      runtime().send("{payload: {n: 2}}");
      awaitLog("no broker answers");
    } finally {
      broker.start();
    }

    eventually(() -> assertThat(committed()).isEqualTo(2));
    assertThat(database.query("select n from t order by n"))
        .containsExactly(List.of("1"), List.of("2"));
  }

  @Test
  void logsInOverTls() {
    Certificates.LOOPBACK.putInto(project, "broker");
    String secure =
        "{url: 'kafka://127.0.0.1:" + broker.securePort + "', user: bob, password: '%s', tls: %s}";

    project.connection("log", secure.formatted(KafkaBroker.PASSWORD, "{ca: broker.pem}"));
    assertThat(project.runOn("x", out.formatted(""))).isEqualTo(Map.of("rows", 1L));
    project.connection("log", secure.formatted("mistaken", "{ca: broker.pem}"));
    assertThat(project.failure(in.formatted(""))).contains("Invalid username or password");
    project.connection("log", secure.formatted(KafkaBroker.PASSWORD, "null"));
    assertThat(project.failure(out.formatted(""))).contains("travel unencrypted");
    project.connection("log", secure.formatted(KafkaBroker.PASSWORD, "true"));
    assertThat(project.failure(out.formatted(""))).contains("not trusted");
  }

  @Test
  void namesAMissingTopicAndARecordThatIsTooLarge() {
    assertThat(project.failure("kafka-in: {connection: log, topic: x" + topic + "}"))
        .contains("Did you mean \"" + topic);
    // The client tells it when its time is up, by when a busy broker may not have answered.
    AtomicInteger seconds = new AtomicInteger(1);
    String nowhere = "kafka-out: {connection: log, topic: none, timeout: %ss}";
    eventually(
        () ->
            assertThat(project.failure(nowhere.formatted(seconds.updateAndGet(last -> 2 * last))))
                .contains("no such topic"));
    assertThatThrownBy(() -> send("x".repeat(2_000_000))).hasMessageContaining("max.request.size");
  }

  @Test
  void theEditorTestsTheConnection() {
    try (Project opened = project.open();
        Trial trial = opened.trial()) {
      assertThat(trial.connect("log")).isEqualTo("Connected.");
    }
  }
}
