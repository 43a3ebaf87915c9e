package dev.sluice.nodes.core.sequence;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.nodes.core.FlowFixture;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTest extends FlowFixture {
  private static final String ALL = "join: {mode: custom, build: array}";

  @Test
  void theLastShortBatchIsSent() {
    assertThat(project.runOn(numbers(5), "split:", "batch: {count: 2}", "join:", ALL))
        .isEqualTo(yaml("[[0, 1], [2, 3], [4]]"));
  }

  @Test
  void anOverlapAloneIsNoLeftover() {
    String batch = "batch: {count: 3, overlap: 1}";
    assertThat(project.runOn(numbers(5), "split:", batch, "join:", ALL))
        .isEqualTo(yaml("[[0, 1, 2], [2, 3, 4]]"));
    assertThat(project.runOn(numbers(4), "split:", batch, "join:", ALL))
        .isEqualTo(yaml("[[0, 1, 2], [2, 3]]"));
  }

  @Test
  void aBatchMayBeLargerThanTheRoomOfASplit() {
    assertThat(
            project.runOn(objects(7000), AS_ROWS, "split:", "batch: {count: 4000}", "join:", ALL))
        .isEqualTo(List.of(objects(4000), objects(7000).subList(4000, 7000)));
  }

  @Test
  void underAListeningTriggerLeftoversWaitForTheNextRun() {
    runtime.between("split:", "batch: {count: 2}", "join:");
    send("{payload: [1, 2, 3]}", "{payload: [4]}");
    expect("[[1, 2], [3, 4]]");
  }

  @Test
  void aRunWaitsForTheInterval() {
    String batch = "batch: {mode: interval, interval: 0.02, allowEmptySequence: true}";
    assertThat(project.runOn(numbers(3), "split:", batch, ALL)).isEqualTo(numbers(3));
  }

  @Test
  void anEmptyIntervalSendsNull() {
    runtime.between("batch: {mode: interval, interval: 0.01, allowEmptySequence: true}", "join:");
    expect("[[null], [null]]");
  }

  @Test
  void concatTakesTheOldestSequenceOfEachTopic() {
    runtime.between("split:", "batch: {mode: concat, topics: [{topic: a}, {topic: b}]}", "join:");
    send("{topic: b, payload: [3]}", "{topic: b, payload: [5, 6]}", "{topic: c, payload: [0]}");
    send("{topic: a, payload: [1, 2]}", "{topic: a, payload: [4]}");
    expect("[[1, 2, 3], [4, 5, 6]]");
  }

  @Test
  void concatSendsRowsWhosePartnerNeverComes() {
    runtime.between(
        AS_ROWS, "split:", "batch: {mode: concat, topics: [{topic: a}, {topic: b}]}", "join:");
    send("{topic: b, payload: [{n: 1}, {n: 2}]}");
    expect("[[{n: 1}, {n: 2}]]");
  }

  @Test
  void anOverlapMustBeSmallerThanTheCount() {
    assertThat(project.failure("batch: {count: 2, overlap: 2}")).contains("above overlap");
  }
}
