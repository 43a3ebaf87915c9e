package dev.sluice.engine.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.LogLevel;
import dev.sluice.engine.credentials.Vault;
import dev.sluice.engine.secrets.Secrets;
import dev.sluice.engine.state.LocalState;
import dev.sluice.engine.state.StateDatabase;
import dev.sluice.engine.state.StatePlace;
import dev.sluice.engine.state.TestState;
import dev.sluice.testing.servers.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(StateStore.class)
class HistoryTest {
  @Parameter StateStore stateStore;
  private static final RunQuery ALL = new RunQuery(null, null, null, 100_000);

  @TempDir Path folder;
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private HistorySettings settings = new HistorySettings(Duration.ofDays(30), 1000, 1);
  private String secret;
  private Instant now = Instant.parse("2027-03-01T10:30:00Z");

  private TestState state;
  private final List<StatePlace.Seat> seats = new ArrayList<>();

  @BeforeEach
  void chooseState() {
    state = new TestState(stateStore);
  }

  @AfterEach
  void leave() {
    seats.forEach(HistoryTest::leave);
  }

  private static void leave(StatePlace.Seat seat) {
    seat.claims().close();
    seat.database().close();
  }

  private History open() {
    return open(state.from(folder));
  }

  /** On another machine, where the state allows it. */
  private History openOther() {
    return open(state.from(stateStore == StateStore.SQLITE ? folder : folder.resolve("other")));
  }

  private History open(StatePlace place) {
    StatePlace.Seat seat = place.takeSeat();
    seats.add(seat);
    Clock clock = Clock.fixed(now, ZoneOffset.UTC);
    return new History(
        new History.Setup(place.folder(), settings, clock, null, null, true, warnings::add),
        place.connectHistory(),
        new Vault(place.folder(), secret, seat.database()),
        seat.roster());
  }

  private static Trace begin(History history, String flow, boolean everyRun) {
    Recorder recorder = history.recorder();
    Trace trace =
        recorder.open(
            new Trace.Start(
                recorder.meters().flow(flow),
                "f.yaml",
                "test",
                Map.of(),
                new Secrets(List.of()),
                everyRun));
    trace.begin();
    return trace;
  }

  private static String fail(Trace trace, String input) {
    trace.keep(() -> new KeptInput(null, Map.of(), Map.of("payload", input), List.of()));
    trace.fail(RunStatus.FAILED, new RunRecord.Failure("No.", "step", null, null, null, null));
    trace.release();
    return trace.id();
  }

  private long inputs() throws IOException {
    try (StateDatabase database = state.from(folder).connectHistory();
        Stream<Path> files = Files.list(folder.resolve("history/inputs"))) {
      return files.count() + database.query("select id from run_inputs", row -> true).size();
    }
  }

  @Test
  void whenEveryMessageFailsAllAreCountedAndFewAreKept() throws IOException {
    try (History history = open()) {
      IntStream.range(0, 50_000).forEach(n -> fail(begin(history, "api", false), "input"));

      assertThat(history.list(ALL)).hasSizeBetween(120, 180);
      assertThat(inputs()).isEqualTo(history.list(ALL).size());
      assertThat(history.counts("api", now, now, Duration.ofHours(1)))
          .extracting(RunCount::time, RunCount::failed)
          .containsExactly(tuple(Instant.parse("2027-03-01T10:00:00Z"), 50_000L));
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void theLimitCountsForEachFlowAndStatus() throws IOException {
    settings = new HistorySettings(Duration.ofDays(30), 2, 1);
    try (History history = open()) {
      Trace running = begin(history, "busy", true);
      begin(history, "quiet", true).release();
      List<String> failed =
          IntStream.range(0, 3).mapToObj(n -> fail(begin(history, "busy", true), "input")).toList();
      for (int i = 0; i < 5; i++) {
        begin(history, "busy", true).release();
        history.catchUp();
      }

      assertThat(history.list(ALL))
          .hasSize(6)
          .extracting(RunRecord::id)
          .contains(running.id(), failed.get(1), failed.get(2));
      assertThat(inputs()).isEqualTo(2);
    }
  }

  @Test
  void oldRunsGoWithTheirInputsThoughNobodyLooks() throws IOException {
    try (History history = open()) {
      fail(begin(history, "load", true), "input");
    }
    now = now.plus(Duration.ofDays(31));
    try (History history = open()) {
      begin(history, "load", true).release();
    }

    assertThat(inputs()).isZero();
    try (History history = open()) {
      assertThat(history.list(ALL))
          .extracting(RunRecord::status)
          .containsExactly(RunStatus.SUCCEEDED);
    }
  }

  @Test
  void theOldestInputsMakeRoom() {
    try (History history = open()) {
      IntStream.range(0, 3).forEach(n -> fail(begin(history, "load", true), "x".repeat(300_000)));
      fail(begin(history, "load", true), "x".repeat(2_000_000));

      assertThat(history.list(ALL))
          .extracting(RunRecord::retryable)
          .containsExactly(false, true, true, false);
    }
  }

  @Test
  void aJournalThatIsTornOrTakenTwiceCountsEachRunOnce() throws IOException {
    try (History local = open(new LocalState(folder))) {
      begin(local, "load", true).release();
    }
    Path journal = folder.resolve("history/journal");
    Files.writeString(journal, "\nrun\t[\"1", StandardOpenOption.APPEND);
    byte[] beforeCrash = Files.readAllBytes(journal);
    try (History history = open()) {
      history.catchUp();
      Files.write(folder.resolve("history/journal.taken"), beforeCrash);
      begin(history, "load", true).release();

      assertThat(history.list(ALL)).hasSize(2);
      assertThat(history.counts(null, now, now, Duration.ofHours(1)).get(0).succeeded())
          .isEqualTo(2);
    }
  }

  @Test
  void anInputThatWouldCrowdTheHeapIsNotHeld() {
    try (History history = open()) {
      Trace huge = begin(history, "api", false);
      huge.input().weigh(Runtime.getRuntime().maxMemory());
      fail(huge, "input");
      fail(begin(history, "api", false), "input");

      assertThat(history.list(ALL)).extracting(RunRecord::retryable).containsExactly(true, false);
    }
  }

  @Test
  void aLongLogKeepsItsEnds() {
    try (History history = open()) {
      Trace trace = begin(history, "load", true);
      IntStream.range(0, 1000).forEach(n -> trace.log(LogLevel.INFO, "step", "line\t" + n + "\n"));
      trace.release();

      RunDetails details = history.find(trace.id()).orElseThrow().details();
      assertThat(details.log())
          .hasSize(100)
          .extracting(RunDetails.LogEntry::text)
          .startsWith("line\t0\n")
          .endsWith("line\t999\n");
      assertThat(details.logLinesLeftOut()).isEqualTo(900);
    }
  }

  @Test
  void aSubscriberHearsOfAnotherWritersRuns() {
    try (History reader = open();
        History writer = openOther()) {
      List<RunRecord> seen = new CopyOnWriteArrayList<>();
      reader.subscribe(() -> seen.addAll(reader.list(ALL)));

      String id = fail(begin(writer, "load", true), "input");

      await().until(() -> seen.stream().anyMatch(run -> run.id().equals(id)));
    }
  }

  @Test
  void anotherProcessOpensAKeptInput() {
    secret = "known to both";
    String id;
    try (History writer = openOther()) {
      id = fail(begin(writer, "load", true), "order\0 7");
    }
    try (History reader = open()) {
      assertThat(reader.find(id).orElseThrow().retryable()).isTrue();
      assertThat(reader.input(id).orElseThrow().content()).containsEntry("payload", "order\0 7");
      assertThat(reader.find("no\0such")).isEmpty();
    }
  }

  @Test
  void theRunsOfADeadProcessAreReportedOnceWhoeverFindsThem() {
    List<RunRecord> reported = new CopyOnWriteArrayList<>();
    try (History onlooker = open()) {
      try (History doomed = openOther()) {
        begin(doomed, "load", true);
        doomed.catchUp();
        assertThat(statuses(onlooker)).containsExactly(RunStatus.RUNNING);
      }
      leave(seats.get(1));
      assertThat(statuses(onlooker)).containsExactly(RunStatus.INTERRUPTED);
    }
    try (History first = open();
        History second = openOther()) {
      for (History server : List.of(first, second)) {
        server.onFailure(reported::add);
        server.watch();
      }
      first.catchUp();
      second.catchUp();
    }

    assertThat(reported).extracting(RunRecord::status).containsExactly(RunStatus.INTERRUPTED);
  }

  private static List<RunStatus> statuses(History history) {
    return history.list(ALL).stream().map(RunRecord::status).toList();
  }

  @Test
  void oneProcessInEachPeriodTellsThatAFlowIsOverdue() {
    Duration period = Duration.ofHours(1);
    for (int round = 0; round < 2; round++) {
      try (History first = open();
          History second = openOther()) {
        assertThat(first.claimOverdueAlert("load", period)).isTrue();
        assertThat(second.claimOverdueAlert("load", period)).isFalse();
        assertThat(second.claimOverdueAlert("export", period)).isTrue();
      }
      now = now.plus(period);
    }
  }
}
