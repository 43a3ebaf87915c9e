package dev.sluice.nodes.control.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.Message;
import dev.sluice.api.value.Json;
import dev.sluice.engine.project.Project;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.flows.TestRuntime;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScheduleTest {

  private static final String HOURLY = "schedule: {cron: '0 * * * *'}";
  private static final String PROBE = "{probe: , id: out}";
  private static final String GATE = "{gate: , id: gate}";

  private TestProject project;

  @BeforeEach
  void begin(@TempDir Path home) {
    project = new TestProject(home);
  }

  private void setClock(String time) {
    project.freezeClock(Instant.parse("2026-05-01T" + time + ":00Z"));
  }

  /** Returns once the first schedule is listening. */
  private static TestRuntime deploy(TestRuntime runtime, String... steps) {
    List<String> all = new ArrayList<>(List.of("badges:", "{probe: , id: badge}"));
    all.addAll(List.of(steps));
    runtime.steps(all.toArray(String[]::new)).next("badge");
    return runtime;
  }

  /** Serves with the clock standing still, and gives the times of the runs that are made up. */
  private List<String> serveAt(String time, String... steps) {
    setClock(time);
    TestRuntime runtime = new TestRuntime(project);
    try (runtime) {
      deploy(runtime, steps);
    }
    return runtime.waiting("out").stream()
        .map(message -> timeOf(message).toLocalTime().toString())
        .toList();
  }

  private static OffsetDateTime timeOf(Message message) {
    return (OffsetDateTime) ((Map<?, ?>) message.payload()).get("time");
  }

  @Test
  void fiveMissedHoursAreMadeUpOnce() {
    assertThat(serveAt("08:30", HOURLY, PROBE)).isEmpty();
    assertThat(serveAt("08:59", HOURLY, PROBE)).isEmpty();
    assertThat(serveAt("13:10", HOURLY, PROBE)).containsExactly("13:00");
    assertThat(serveAt("13:20", HOURLY, PROBE)).isEmpty();
    assertThat(project.logs()).containsExactly("Making up the run of 2026-05-01T13:00:00Z.");
  }

  @Test
  void missedRunsMayBeSkipped() {
    String schedule = "schedule: {every: 1h, missed: skip}";
    serveAt("08:30", schedule, PROBE);

    assertThat(serveAt("13:10", schedule, PROBE)).isEmpty();
    assertThat(project.logs()).containsExactly("The run of 2026-05-01T13:00:00Z was missed.");
  }

  @Test
  void aFailedRunIsStillOwedAtTheNextStart() {
    serveAt("08:30", HOURLY, PROBE);

    assertThat(serveAt("09:10", HOURLY, PROBE, "throw: {message: no}")).containsExactly("09:00");
    assertThat(serveAt("09:20", HOURLY, PROBE)).containsExactly("09:00");
    assertThat(serveAt("09:30", HOURLY, PROBE)).isEmpty();
  }

  @Test
  void aChangedTimetableOwesNothing() {
    serveAt("08:30", "{schedule: {cron: '0 3 * * *'}, id: daily}", PROBE);

    assertThat(serveAt("10:30", "{schedule: {cron: '0 9 * * *'}, id: daily}", PROBE)).isEmpty();
  }

  @Test
  void aFlowStoppedOnPurposeMakesUpNothing() {
    setClock("08:30");
    try (TestRuntime runtime = new TestRuntime(project)) {
      deploy(runtime, HOURLY, PROBE).deployment().suspend().join();
    }

    assertThat(serveAt("13:10", HOURLY, PROBE)).isEmpty();
  }

  @Test
  void twinsInOneFlowBothRun() {
    try (TestRuntime runtime = new TestRuntime(project)) {
      runtime.steps(
          "schedule: {every: 20ms}", PROBE, "schedule: {every: 20ms}", "{probe: , id: twin}");

      assertThat(runtime.payloads("out", 2)).doesNotHaveDuplicates();
      assertThat(runtime.payloads("twin", 2)).doesNotHaveDuplicates();
    }
  }

  @Test
  void goesOnAfterAFailedRun() {
    try (TestRuntime runtime = new TestRuntime(project)) {
      runtime.steps("schedule: {every: 20ms}", PROBE, "throw: {message: no}");

      assertThat(runtime.payloads("out", 3)).doesNotHaveDuplicates();
    }
  }

  private static void letThreeTimesPass(TestRuntime runtime) {
    runtime.payloads("badge", runtime.waiting("badge").size() + 3);
  }

  @Test
  void timesAreSkippedWhileARunIsGoing() {
    try (TestRuntime runtime = new TestRuntime(project)) {
      deploy(runtime, "schedule: {every: 20ms}", PROBE, GATE).next("out");
      letThreeTimesPass(runtime);
      assertThat(runtime.waiting("out")).isEmpty();
      assertThat(project.logs()).singleElement().asString().contains("still going");

      runtime.press("gate", "{}").next("out");
    }
  }

  @Test
  void oneRunMayWait() {
    setClock("08:30");
    try (TestRuntime runtime = new TestRuntime(project)) {
      deploy(runtime, "{schedule: {every: 1h, overlap: wait}, id: s}", PROBE, GATE);
      runtime.press("s", "{}").next("out");
      runtime.press("s", "{}").press("s", "{}");
      assertThat(runtime.waiting("out")).isEmpty();

      runtime.press("gate", "{}").next("out");
    }
  }

  @Test
  void runsMayOverlap() {
    try (TestRuntime runtime = new TestRuntime(project)) {
      deploy(runtime, "schedule: {every: 20ms, overlap: allow}", PROBE, GATE);

      assertThat(runtime.payloads("out", 3)).doesNotHaveDuplicates();
      runtime.press("gate", "{}");
    }
  }

  @Test
  void aRunByHandFiresOnceAndLeavesTheScheduleAlone() {
    String schedule = "schedule: {cron: '0 * * * *', timezone: Asia/Tokyo}";
    serveAt("08:30", schedule, PROBE);
    setClock("09:05");

    assertThat(Json.write(project.run(schedule)))
        .isEqualTo("{\"time\":\"2026-05-01T18:05:00+09:00\",\"missed\":false}");
    assertThat(project.runOn("given", schedule)).isEqualTo("given");
    assertThat(serveAt("09:10", schedule, PROBE)).containsExactly("18:00");
  }

  @Test
  void tellsItsNextTimes() {
    project.freezeClock(Instant.parse("2027-03-26T12:00:00Z"));
    project
        .put("sluice.yaml", "timezone: Europe/Berlin")
        .flow("main", "schedule: {cron: 30 2 * * *}");

    try (Project open = project.open()) {
      assertThat(open.explain(project.path("flows/main.yaml")))
          .containsExactly(
              "flows/main.yaml:2: schedule: Next at 2027-03-27T02:30:00+01:00,"
                  + " 2027-03-28T03:00:00+02:00, 2027-03-29T02:30:00+02:00.");
    }
  }

  @Test
  void mistakesAreNamedAtLoad() {
    assertThat(project.failure("schedule: {}")).contains("main.yaml:2", "either cron");
    assertThat(project.failure("schedule: {every: 5m, cron: '@daily'}")).contains("either cron");
    assertThat(project.failure("schedule: {every: 0s}")).contains("longer than 0");
    assertThat(project.failure("schedule: {cron: 61 * * * *}")).contains("no cron expression");
    assertThat(project.failure("schedule: {cron: '0 0 7 ? * 0'}")).contains("1 (Sunday)");
    assertThat(project.failure("schedule: {cron: 0 0 30 2 *}")).contains("never due");
    assertThat(project.failure("schedule: {every: 1h, timezone: Europe/Berln}"))
        .contains("Europe/Berlin");
  }
}
