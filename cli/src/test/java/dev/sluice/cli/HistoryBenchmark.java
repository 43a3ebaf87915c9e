package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.history.FlowMeter;
import dev.sluice.engine.history.History;
import dev.sluice.engine.history.Recorder;
import dev.sluice.engine.history.RunQuery;
import dev.sluice.engine.history.RunRecord;
import dev.sluice.engine.history.RunStatus;
import dev.sluice.engine.history.Trace;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.secrets.Secrets;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints how long reading the history takes with few runs and with many. */
class HistoryBenchmark {
  private static final int MANY = Integer.getInteger("runs", 1_000_000);
  private static final int FLOWS = 5;
  private static final int ROUNDS = 301;

  @Test
  void listing(@TempDir Path small, @TempDir Path large) {
    try (Project few = filled(small, 100, FLOWS);
        Project many = filled(large, MANY, FLOWS)) {
      Map<String, RunQuery> queries = new LinkedHashMap<>();
      queries.put("the newest 20", new RunQuery(null, null, null, 20));
      queries.put("20 of one flow", new RunQuery("flow1", null, null, 20));
      queries.put(
          "the failures, which are the oldest", new RunQuery(null, RunStatus.FAILED, null, 20));
      queries.put("one flow's failures", new RunQuery("flow1", RunStatus.FAILED, null, 20));
      queries.forEach((name, query) -> compare(name, history -> history.list(query), few, many));
      compare("the newest of every flow", history -> history.latest(List.of(), 1), few, many);
    }
  }

  private static void compare(
      String name, Function<History, Collection<?>> read, Project... projects) {
    long[][] nanos = new long[projects.length][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < projects.length; i++) {
        long start = System.nanoTime();
        Collection<?> found = read.apply(projects[i].service(History.class));
        nanos[i][round] = System.nanoTime() - start;
        assertThat(found).isNotEmpty();
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%-36s %.2f ms among 100, %.2f ms among %d%n",
        name,
        medianMillis(nanos[0]),
        medianMillis(nanos[1]),
        MANY);
  }

  static double medianMillis(long[] nanos) {
    Arrays.sort(nanos);
    return nanos[nanos.length / 2] / 1e6;
  }

  /** The runs take the way of real ones, through the journal. */
  static Project filled(Path home, int runs, int flows) {
    Project project =
        new TestProject(home).put("sluice.yaml", "history: {runs: " + runs + "}\n").open();
    History history = project.service(History.class);
    Recorder recorder = history.recorder();
    Secrets secrets = new Secrets(List.of());
    for (int run = 0; run < runs; run++) {
      FlowMeter flow = recorder.meters().flow("flow" + run % flows);
      Trace trace =
          recorder.open(
              new Trace.Start(flow, "flows/flow.yaml", "folder-capture", Map.of(), secrets, true));
      trace.describe("in/" + run + ".csv");
      trace.begin();
      trace.tally(flow.node("load", "write-table"), "flows/flow.yaml:4: write-table").countRows(10);
      if (run < 20) {
        trace.fail(
            RunStatus.FAILED, new RunRecord.Failure("No.", "a step", null, null, null, null));
      }
      trace.release();
      if (run % 5000 == 0) {
        history.flush();
      }
    }
    history.catchUp();
    return project;
  }
}
