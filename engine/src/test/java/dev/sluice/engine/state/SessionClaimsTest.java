package dev.sluice.engine.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.FlowException;
import dev.sluice.engine.files.JournalRows;
import dev.sluice.engine.files.Journals;
import dev.sluice.jdbc.ConnectionSettings;
import dev.sluice.jdbc.Connections;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Claims and journals on PostgreSQL, with a seat for each process. */
class SessionClaimsTest {
  private final TestDatabase server = TestDatabase.create(Server.POSTGRESQL);
  private final List<StatePlace.Seat> seats = new ArrayList<>();

  @TempDir Path folder;

  @AfterEach
  void end() {
    seats.forEach(seat -> seat.claims().close());
    server.close();
  }

  private StatePlace.Seat seat(Duration failover) {
    ConnectionSettings settings =
        ConnectionSettings.of("db", server.url(), "sluice", "sluice", Map.of());
    Connections connections =
        new Connections(List.of(settings), Path.of("."), getClass().getClassLoader(), false);
    StatePlace.Seat seat =
        new SharedState(folder, connections, "db", "sluice", "shop", failover).takeSeat();
    seats.add(seat);
    return seat;
  }

  /** One that gives no sign of life during a test. */
  private StatePlace.Seat seat() {
    return seat(Duration.ofMinutes(59));
  }

  private void cutOff(StatePlace.Seat seat) {
    int backend = seat.database().query("select pg_backend_pid()", row -> row.getInt(1)).get(0);
    server.query("select pg_terminate_backend(" + backend + ", 30000)");
  }

  private static boolean confirms(Claims claims) {
    try {
      claims.confirm();
      return true;
    } catch (FlowException e) {
      return false;
    }
  }

  @Test
  void namesAreTakenAllOrNone() {
    Claims one = seat().claims();
    Claims other = seat().claims();
    Claims.Claim first = one.tryToTake(Set.of("a", "b")).orElseThrow();
    assertThat(one.tryToTake(Set.of("a"))).isEmpty();
    assertThat(other.tryToTake(Set.of("b", "c"))).isEmpty();
    assertThat(one.isHeld("c")).isFalse();
    first.close();
    assertThat(other.tryToTake(Set.of("b", "c"))).isPresent();
    first.close();
    assertThat(one.isHeld("b")).isTrue();
  }

  @Test
  void aProcessKeepsItsClaimsThroughABreakThatNobodyNoticed() {
    StatePlace.Seat one = seat();
    assertThat(one.claims().tryToTake(Set.of("a"))).isPresent();
    cutOff(one);
    await().until(() -> confirms(one.claims()));
    assertThat(seat().claims().tryToTake(Set.of("a"))).isEmpty();
  }

  @Test
  void aProcessThatWasTakenForDeadStoresNothingMore(@TempDir Path folder) throws IOException {
    StatePlace.Seat one = seat();
    StatePlace.Seat other = seat();
    Journals.Lines journal = new JournalRows(one.database(), one.claims(), folder).begin();
    Journals seenByOther = new JournalRows(other.database(), other.claims(), folder);
    journal.append("first\nsecond\n");
    assertThat(seenByOther.candidates()).isEmpty();

    cutOff(one);
    String abandoned = seenByOther.candidates().get(0);
    await().until(() -> !confirms(one.claims()) && one.claims().areLost());
    assertThatThrownBy(() -> journal.append("third\n")).hasMessageContaining("taken over");
    assertThat(seenByOther.adopt(abandoned).orElseThrow().read())
        .containsExactly("first", "second");
  }

  @Test
  void theServerEndsTheClaimsOfASilentProcess() {
    StatePlace.Seat one = seat(Duration.ofSeconds(1));
    Claims other = seat().claims();
    assertThat(one.claims().tryToTake(Set.of("a"))).isPresent();
    // Holding its connection keeps it from giving signs of life.
    synchronized (one.database()) {
      assertThat(other.take("a", Duration.ofMinutes(1), () -> {})).isPresent();
    }
    await().until(one.claims()::areLost);
  }
}
