package dev.sluice.nodes.sql;

import static dev.sluice.nodes.sql.Shop.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.api.Message;
import dev.sluice.api.node.Outcome;
import dev.sluice.api.value.Times;
import dev.sluice.api.value.Values;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.state.Mark;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The figures of the manual: {@code scripts/test nodes/sql -Dtest=WatermarkBenchmark
 * [-Donly=SQLITE]}.
 */
class WatermarkBenchmark {

  private static final LocalDateTime ORIGIN = LocalDateTime.parse("2020-01-01T00:00");
  private static final int SMALL = 10_000;
  private static final int LARGE = 10_000_000;
  private static final int COPIED = 1_000_000;
  private static final int NEW_ROWS = 100;
  private static final int WARM_UPS = 60;
  private static final int POLLS = 61;

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "SQLITE"})
  void measure(Backend backend, @TempDir Path home) {
    assumeTrue(System.getProperty("only", backend.name()).equals(backend.name()));
    try (Shop shop = backend.open(home)) {
      for (int size : List.of(SMALL, LARGE)) {
        String time = backend == Backend.MARIADB ? "datetime" : "timestamp";
        shop.run(
            sql(
                "create table t%s (id integer primary key, seen %s, note varchar(20))"
                    .formatted(size, time)));
        shop.run(sql(insert(backend, size, 1, size)));
        shop.run(sql("create index seen%s on t%<s (seen)".formatted(size)));
      }
      try (Project project = shop.project().open()) {
        measurePolls(backend, project);
        measureCopies(backend, project);
      }
    }
  }

  /** One row a second. */
  private static String insert(Backend backend, int size, int first, int last) {
    String select =
        switch (backend) {
          case POSTGRESQL ->
              "select n, timestamp '2020-01-01' + n * interval '1 second', 'row ' || n from generate_series(%s, %s) n";
          case MARIADB ->
              "select seq, '2020-01-01' + interval seq second, concat('row ', seq) from seq_%s_to_%s";
          default ->
              "with recursive s(n) as (select %s union all select n + 1 from s where n < %s) select n, datetime(1577836800 + n, 'unixepoch'), 'row ' || n from s";
        };
    return "insert into t" + size + " " + select.formatted(first, last);
  }

  private static void measurePolls(Backend backend, Project project) {
    Map<String, List<Double>> millis = new TreeMap<>();
    for (int round = 0; round < WARM_UPS + POLLS; round++) {
      for (int size : List.of(SMALL, LARGE)) {
        int last = size + round * NEW_ROWS;
        String insert = sql(insert(backend, size, last + 1, last + NEW_ROWS));
        var unused = time(project, insert);
        String lastTime = ORIGIN.plusSeconds(size).toString();
        for (String column :
            List.of("id, startAfter: " + size, "seen, startAfter: '" + lastTime + "'")) {
          Timed poll =
              time(
                  project,
                  "query: {connection: db, sql: select * from t%s, watermark: {column: %s}}"
                      .formatted(size, column),
                  "for-each: {steps: [assert: {condition: '{{ true }}'}]}");
          assertThat(poll.result()).containsEntry("total", (long) NEW_ROWS);
          if (round >= WARM_UPS) {
            millis
                .computeIfAbsent(column.split(",", 2)[0] + " at " + size, name -> new ArrayList<>())
                .add(poll.millis());
          }
        }
      }
    }
    millis.forEach(
        (name, all) ->
            report(backend, "poll by " + name, all.stream().sorted().toList().get(POLLS / 2)));
  }

  private static void measureCopies(Backend backend, Project project) {
    // The first copy warms up.
    List<String> watermarks =
        List.of("", "", "{column: seen}", "{column: seen, commitEvery: 10000}");
    for (int i = 0; i < watermarks.size(); i++) {
      String option = watermarks.get(i).isEmpty() ? "" : ", watermark: " + watermarks.get(i);
      String select =
          "select * from t%s where seen <= '%s'"
              .formatted(LARGE, Times.text(ORIGIN.plusSeconds(COPIED), ' '));
      Timed copy =
          time(
              project,
              "query: {connection: db, sql: %s%s}".formatted(select, option),
              "write-table: {connection: db, table: copy" + i + "}");
      assertThat(copy.result()).containsEntry("rows", (long) COPIED);
      report(backend, "copy" + option, copy.millis());
    }
  }

  private record Timed(Map<String, Object> result, double millis) {}

  private static Timed time(Project project, String... steps) {
    LoadedFlow flow =
        project.load(
            Mark.hash(String.join("", steps)),
            Map.of("steps", Stream.of(steps).map(TestProject::yaml).toList()));
    long start = System.nanoTime();
    Outcome outcome = project.start(flow, Map.of(), new Message()).outcome().join();
    double millis = (System.nanoTime() - start) / 1e6;
    assertThat(outcome.error()).isNull();
    return new Timed(Values.object((Map<?, ?>) outcome.result().payload()), millis);
  }

  private static void report(Backend backend, String what, double millis) {
    System.out.printf(Locale.ROOT, "%s, %s: %.1f ms%n", backend, what, millis);
  }
}
