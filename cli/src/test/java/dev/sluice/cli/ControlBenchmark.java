package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.Message;
import dev.sluice.api.node.Outcome;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.project.Project;
import dev.sluice.testing.flows.TestProject;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Measures the figures of "Control and state" in the manual. It runs only when it is named, and
 * each workload gets a JVM of its own with the launcher's options.
 */
class ControlBenchmark {

  private static final int ROUNDS = 5;
  private static final int WARM_UP_ROUNDS = 3;
  private static final int CHAIN = 20;
  private static final String FIND =
      "object-store: {store: s, operation: find, id: '{{ message }}'}";
  private static final String COUNT =
      "object-store: {store: s, operation: update, id: '{{ message }}', document: {$inc: {n: 1}}}";

  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(strings = {"ids", "commits", "nodes", "1000000", "10000000"})
  void measure(String workload, @TempDir Path home) throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-Xmn64m",
                "-Xms128m",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                workload,
                home.toString())
            .redirectErrorStream(true)
            .start();
    process.getInputStream().transferTo(System.out);
    assertThat(process.waitFor()).isZero();
  }

  public static void main(String[] arguments) throws Exception {
    Path home = Path.of(arguments[1]);
    ControlBenchmark benchmark = new ControlBenchmark();
    switch (arguments[0]) {
      case "ids" -> benchmark.byId(home);
      case "commits" -> benchmark.sharedCommits(home);
      case "nodes" -> benchmark.nodes(home);
      default -> loop(home, Long.parseLong(arguments[0]));
    }
  }

  private void byId(Path home) {
    try (Bench small = stored(home.resolve("small"), 1000);
        Bench large = stored(home.resolve("large"), 1_000_000)) {
      Map<String, DoubleSupplier> cases = new LinkedHashMap<>();
      cases.put("find among 1,000", () -> small.microsEach(ids(30_000, 1000), 1, FIND));
      cases.put("find among 1,000,000", () -> large.microsEach(ids(30_000, 1_000_000), 1, FIND));
      cases.put("update among 1,000", () -> small.microsEach(ids(2000, 1000), 1, COUNT));
      cases.put("update among 1,000,000", () -> large.microsEach(ids(2000, 1_000_000), 1, COUNT));
      report(cases);
    }
  }

  private void sharedCommits(Path home) throws SQLException {
    try (Bench bench = stored(home, 1000);
        Connection peer =
            DriverManager.getConnection(
                "jdbc:sqlite:" + home.resolve("peer.db") + "?journal_mode=wal&synchronous=full");
        Statement setUp = peer.createStatement()) {
      setUp.executeUpdate(
          "create table t (id text primary key, body text); insert into t with recursive r (i) as"
              + " (select 0 union all select i + 1 from r where i < 999) select i, json_object('n', 0) from r");
      Map<String, DoubleSupplier> cases = new LinkedHashMap<>();
      cases.put("one SQLite transaction each", () -> microsEachInSqlite(peer, ids(2000, 1000)));
      for (int parallel : List.of(1, 8, 64, 256)) {
        int count = Math.min(2000 * parallel, 25_000);
        cases.put(
            "parallel " + parallel, () -> bench.microsEach(ids(count, 1000), parallel, COUNT));
      }
      report(cases);
    }
  }

  private static double microsEachInSqlite(Connection peer, List<Object> ids) {
    long start = System.nanoTime();
    try (PreparedStatement update =
        peer.prepareStatement(
            "update t set body = json_set(body, '$.n', (body ->> 'n') + 1) where id = ?")) {
      for (Object id : ids) {
        update.setObject(1, id);
        assertThat(update.executeUpdate()).isOne();
      }
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    return (System.nanoTime() - start) / 1e3 / ids.size();
  }

  /** The second of two conditions holds, and three fields are made of which one is fixed. */
  private void nodes(Path home) {
    Map<String, String> steps = new LinkedHashMap<>();
    steps.put(
        "switch",
        "{switch: {property: payload.qty, checkall: false, rules: [{t: gt, v: '100', vt: num}, {t: gt, v: '1', vt: num}]}, outputs: [[], []]}");
    steps.put(
        "choice by JSONPath",
        "choice: {when: [{condition: '$[?(@.qty > 100)]'}, {condition: '$[?(@.qty > 1)]'}]}");
    steps.put(
        "choice by double braces",
        "choice: {when: [{condition: '{{ GREATERTHAN(message.qty, 100) }}'}, {condition: '{{ GREATERTHAN(message.qty, 1) }}'}]}");
    steps.put(
        "change",
        "change: {rules: [{t: set, p: payload.name, to: payload.sku, tot: msg}, {t: set, p: payload.count, to: payload.qty, tot: msg}, {t: set, p: payload.kind, to: order, tot: str}]}");
    steps.put(
        "json-generator",
        "json-generator: {json: '{sku: {{ message.sku }}, qty: {{ message.qty }}, kind: \"order\"}'}");
    try (Bench bench = new Bench(home)) {
      Map<String, DoubleSupplier> cases = new LinkedHashMap<>();
      steps.forEach(
          (name, step) -> {
            String chain = String.join(", ", Collections.nCopies(CHAIN, step));
            cases.put(name, () -> bench.microsEach(orders(), 1, chain) / CHAIN);
          });
      report(cases);
    }
  }

  private List<Object> orders() {
    return random
        .ints(100_000, 2, 100)
        .mapToObj(qty -> Json.parse("{\"sku\": \"a\", \"qty\": " + qty + "}"))
        .toList();
  }

  private static void loop(Path home, long rows) throws IOException {
    long start = System.nanoTime();
    Object summary =
        new TestProject(home)
            .flow(
                "main",
                numbers(rows),
                "for-each: {parallel: 8, onError: [], steps: [json-generator: {json: '{id: {{ message._oId }} }'}]}")
            .runFlow("main", Map.of(), null);
    assertThat(Values.object((Map<?, ?>) summary)).containsEntry("success", rows);
    long oldBytes =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getName().equals("Tenured Gen"))
            .mapToLong(pool -> pool.getPeakUsage().getUsed())
            .sum();
    String resident =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("VmHWM"))
            .findFirst()
            .orElseThrow();
    System.out.printf(
        Locale.ROOT,
        "for-each over %,d rows: %.1f s, old generation %d MiB, %s%n",
        rows,
        (System.nanoTime() - start) / 1e9,
        oldBytes >> 20,
        resident);
  }

  private static String numbers(long count) {
    return "query: {connection: temp, sql: 'with recursive r (i) as (select 0 union all select i + 1 from r where i + 1 < "
        + count
        + ") select cast(i as text) as _oId, 0 as n from r'}";
  }

  private static Bench stored(Path home, int documents) {
    Bench bench = new Bench(home);
    for (int from = 0; from < documents; from += 1000) {
      List<?> page =
          IntStream.range(from, from + 1000)
              .mapToObj(id -> Map.of("_oId", id, "n", 0L, "name", "Member " + id))
              .toList();
      bench.microsEach(List.of(page), 1, "object-store: {store: s, operation: insert}");
    }
    return bench;
  }

  private List<Object> ids(int count, int among) {
    return random.ints(count, 0, among).<Object>mapToObj(String::valueOf).toList();
  }

  /** The cases take turns, so that a slow moment of the machine falls on all. */
  private static void report(Map<String, DoubleSupplier> cases) {
    Map<String, List<Double>> times = new LinkedHashMap<>();
    for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
      cases.forEach(
          (name, work) ->
              times.computeIfAbsent(name, unused -> new ArrayList<>()).add(work.getAsDouble()));
    }
    times.forEach(
        (name, all) -> {
          double median = all.stream().skip(WARM_UP_ROUNDS).sorted().toList().get(ROUNDS / 2);
          System.out.printf(
              Locale.ROOT, "%-30s %9.3f us %,12.0f a second%n", name, median, 1e6 / median);
        });
  }

  /** A project that stays open. */
  private static final class Bench implements AutoCloseable {
    private final Project project;

    Bench(Path home) {
      this.project = new TestProject(home).open();
    }

    double microsEach(List<Object> elements, int parallel, String steps) {
      Object flow =
          TestProject.yaml(
              "steps: [for-each: {parallel: " + parallel + ", steps: [" + steps + "]}]");
      LoadedFlow loaded = project.load("flow-" + flow.hashCode(), Values.object((Map<?, ?>) flow));
      long start = System.nanoTime();
      Outcome outcome = project.start(loaded, Map.of(), Message.of(elements)).outcome().join();
      double micros = (System.nanoTime() - start) / 1e3;
      assertThat(outcome.error()).isNull();
      return micros / elements.size();
    }

    @Override
    public void close() {
      project.close();
    }
  }
}
