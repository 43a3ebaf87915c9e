package dev.sluice.nodes.core.sequence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.nodes.core.FlowFixture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TriggerNodeTest extends FlowFixture {
  @Test
  void aRunWaitsForTheSecondMessage() {
    assertThat(
            project.runOn("door", "trigger: {op1type: nul, op2: '{{payload}} shut', duration: 5}"))
        .isEqualTo("door shut");
  }

  @Test
  void aRunDoesNotWaitWhereNothingWillBeSent() {
    assertThat(project.run("trigger: {op1: 7, op2type: nul, duration: 1, units: hr}"))
        .isEqualTo(7L);
  }

  @Test
  void eachTopicIsBlockedUntilItsReset() {
    runtime.between(
        "trigger: {op1type: pay, duration: 0, bytopic: topic, topic: room, reset: open}");
    send("{room: a, payload: 1}", "{room: b, payload: 2}", "{room: a, payload: 3}");
    send("{room: a, payload: open}", "{room: b, payload: 4}", "{room: a, payload: 5}");
    expect("[1, 2, 5]");
  }

  @Test
  void anExtendedWaitEndsWithTheLatestMessage() {
    runtime.between(
        "trigger: {op1type: nul, op2type: payl, duration: 1, units: hr, extend: true, overrideDelay: true}");
    send("{payload: 1}", "{payload: 2}", "{payload: 3, delay: 1}");
    expect("[3]");
  }

  @Test
  void repeatsUntilANewMessageTakesOver() {
    runtime.between("trigger: {op1type: pay, duration: -2}").send("{payload: a}");
    expect("[a, a, a]");
    send("{payload: b}");
    Stream<Object> payloads = Stream.generate(() -> runtime.next("out").payload());
    assertThat(payloads.dropWhile("a"::equals).findFirst()).contains("b");
    expect("[b, b, b]");
  }

  @Test
  void manyTopicsWaitAtOnce() {
    String trigger =
        "trigger: {op1type: nul, op2type: pay, duration: 5, bytopic: topic, topic: payload}";
    assertThat(project.runOn(numbers(3000), "split:", trigger, "join:")).isEqualTo(numbers(3000));
  }
}
