package dev.sluice.nodes.core.sequence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.value.Json;
import dev.sluice.nodes.core.FlowFixture;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class DelayTest extends FlowFixture {
  private static final String HOURLY = "rateUnits: hour";
  private static final String FAST = "delay: {pauseType: rate, rate: 100000}";

  @Test
  void aRunWaitsForItsMessagesWhichKeepTheirOrder() {
    for (String delay : List.of("delay: {timeout: 5, timeoutUnits: milliseconds}", FAST)) {
      assertThat(
              project.runOn(numbers(3000), "split:", delay, "join: {mode: custom, build: array}"))
          .isEqualTo(numbers(3000));
    }
  }

  @Test
  void aMessageMaySetItsOwnDelay() {
    runtime.between("delay: {pauseType: delayv, timeout: 1, timeoutUnits: days}");
    send("{payload: never}", "{payload: soon, delay: '1'}");
    expect("[soon]");
  }

  @Test
  void flushSendsTheOldestAndResetDropsTheRest() {
    runtime.between("delay: {pauseType: random, randomUnits: hours}");
    send("{payload: 1}", "{payload: 2}", "{payload: 3}", "{flush: 2}", "{reset: true}");
    send("{payload: 4, flush: true}");
    expect("[1, 2, 4]");
  }

  @Test
  void timersDoNotHoldASplitBack() {
    runtime.steps(
        "{feed: , id: in}",
        AS_ROWS,
        "split:",
        "{probe: , id: sent}",
        "{delay: {timeoutUnits: days}, id: wait}",
        "{feed: , id: control, next: [wait]}");
    send("{payload: " + Json.write(objects(5000)) + "}");
    assertThat(runtime.payloads("sent", 5000)).isEqualTo(objects(5000));
    runtime.press("control", "{reset: true}");
  }

  @Test
  void aRateLimitHoldsAStreamBack() {
    runtime.steps(
        "{feed: , id: in}",
        AS_ROWS,
        "split:",
        "{probe: , id: sent}",
        "{delay: {pauseType: rate, " + HOURLY + "}, id: limit}",
        "{probe: , id: out}",
        "{feed: , id: control, next: [limit]}");
    send("{payload: " + Json.write(objects(5000)) + "}");
    runtime.payloads("sent", 1024);
    await().during(Duration.ofMillis(100)).until(() -> runtime.waiting("sent").size() <= 1024);
    await()
        .pollInterval(Duration.ofMillis(5))
        .until(() -> runtime.press("control", "{flush: true}").waiting("out").size() == 5000);
    assertThat(runtime.payloads("out", 5000)).isEqualTo(objects(5000));
  }

  @Test
  void aFailedStreamDoesNotWaitForItsQueue() {
    String limit = "delay: {pauseType: rate, rate: 5}";
    assertThatThrownBy(
            () -> project.runOn(objects(5000), AS_ROWS, "split:", limit, "throw: {message: bad}"))
        .hasMessageContaining("bad");
  }

  @Test
  void aMessageMayJumpTheQueue() {
    runtime.between("delay: {pauseType: rate, " + HOURLY + "}");
    send("{payload: 1}", "{payload: 2}", "{payload: 3, toFront: true}", "{flush: true}");
    expect("[1, 3, 2]");
  }

  @Test
  void aMessageMaySetTheRate() {
    runtime.between("delay: {pauseType: rate, allowrate: true, " + HOURLY + "}");
    send("{payload: 1}", "{payload: 2}", "{payload: 3, rate: 1}");
    expect("[1, 2, 3]");
  }

  @Test
  void whatALimitTurnsAwayGoesToTheSecondOutput() {
    for (String limit : List.of("pauseType: rate, drop: true", "pauseType: burst")) {
      runtime.steps(
          "{feed: , id: in}",
          "{delay: {"
              + limit
              + ", outputs: 2, "
              + HOURLY
              + "},"
              + " outputs: [[{probe: , id: out}], [{probe: , id: late}]]}");
      send("{payload: 1}", "{payload: 2}", "{reset: true}", "{payload: 3}");
      expect("[1, 3]");
      assertThat(runtime.next("late").payload()).isEqualTo(2L);
    }
  }

  @Test
  void aTopicKeepsItsPlaceAndItsLatestMessage() {
    runtime.between("delay: {pauseType: queue, " + HOURLY + "}");
    send("{topic: a, payload: 1}", "{payload: 2}", "{topic: a, payload: 3}", "{flush: 9}");
    expect("[3, 2]");
  }

  @Test
  void aParkedMessageDoesNotHoldUpADeployAndIsCounted() {
    runtime.between("delay: {timeoutUnits: days}");
    send("{payload: 1}", "{payload: 2}", "{payload: 3}");
    runtime.between("delay: {timeout: 0}");
    await()
        .untilAsserted(
            () ->
                assertThat(served.logs())
                    .singleElement()
                    .asString()
                    .startsWith("Dropped 3 messages"));
  }
}
