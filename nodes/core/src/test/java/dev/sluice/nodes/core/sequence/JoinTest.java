package dev.sluice.nodes.core.sequence;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.sluice.api.Message;
import dev.sluice.api.node.Outcome;
import dev.sluice.engine.project.Project;
import dev.sluice.nodes.core.FlowFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JoinTest extends FlowFixture {
  private static final String THREES = "join: {mode: custom, build: array, count: 3}";
  private static final String ALL = "join: {mode: custom, build: array}";

  @Test
  void gathersTheMessagesOfSeveralRuns() {
    runtime.between("join: {mode: custom, count: 2}");
    send("{topic: a, payload: 1, first: true}", "{topic: a, payload: 2}", "{topic: b, payload: 3}");
    Message joined = runtime.next("out");
    assertThat(joined.payload()).isEqualTo(yaml("{a: 2, b: 3}"));
    assertThat(joined.properties()).contains(entry("first", true), entry("topic", "b"));
  }

  @Test
  void leftoversAreSentUpstreamFirst() {
    assertThat(project.runOn(numbers(7), "split:", THREES, ALL))
        .isEqualTo(yaml("[[0, 1, 2], [3, 4, 5], [6]]"));
  }

  @Test
  void leftoversOfRowsAreSentUnderAListeningTriggerToo() {
    runtime.between(AS_ROWS, "split:", THREES).send("{payload: [{n: 1}]}");
    expect("[[{n: 1}]]");
  }

  @Test
  void parallelIterationsDoNotMix() {
    runtime.steps(
        "{feed: , id: in}",
        "for-each: {parallel: 2, steps: [{split: }, {" + THREES + "}, {probe: , id: out}]}");
    send("{payload: [[1, 2], [3, 4]]}");
    assertThat(runtime.payloads("out", 2))
        .containsExactlyInAnyOrder(List.of(1L, 2L), List.of(3L, 4L));
  }

  @Test
  void theMessagesOfAFailedScopeAreNotSentLater() {
    String body =
        "[{split: }, {assert: {condition: '{{ NOT(EQUALTO(message, 9)) }}'}}, {" + THREES + "}]";
    runtime.between("block: {steps: " + body + ", onError: [{log: {message: failed}}]}");
    runtime.send("{payload: [1, 9]}").next("out");
    send("{payload: [4, 5, 6]}");
    expect("[[4, 5, 6]]");
    runtime.close();
    assertThat(served.logs()).noneMatch(line -> line.startsWith("Dropped"));
  }

  @Test
  void aSequenceThatLacksPartsFails() {
    project.flow("main", "join:");
    try (Project open = project.open()) {
      Message part = Message.of(1L).set("parts", yaml("{id: s, index: 1, count: 4}"));
      Outcome outcome =
          open.start(open.load(project.path("flows/main.yaml")), Map.of(), part).outcome().join();
      assertThat(outcome.error()).hasMessageContaining("lacks 3 of its 4 parts");
    }
  }

  @Test
  void aTimeoutIsWaitedFor() {
    assertThat(
            project.runOn(
                numbers(2),
                "split:",
                "join: {mode: custom, build: string, joiner: +, timeout: 0.02}"))
        .isEqualTo("0+1");
  }

  @Test
  void anAccumulatedValueIsNotTheOneThatWasSent() {
    runtime.between("join: {mode: custom, build: merged, count: 1, accumulate: true}");
    send("{payload: {a: 1}}", "{payload: {b: 2}}", "{reset: true}", "{payload: {c: 3}}");
    expect("[{a: 1}, {a: 1, b: 2}, {c: 3}]");
  }

  @Test
  void aNullPartCountsOnceHoweverOftenItComes() {
    runtime.between("join:");
    String first = "{payload: null, parts: {id: s, index: 0, count: 2}}";
    send(first, first, "{payload: 1, parts: {id: s, index: 1, count: 2}}");
    expect("[[null, 1]]");
  }

  @Test
  void reducesRows() {
    String mean =
        "join: {mode: reduce, reduceExp: $A + payload.n, reduceInit: 0, reduceInitType: num,"
            + " reduceFixup: $A / $N}";
    assertThat(project.runOn(objects(2001), AS_ROWS, "split:", mean)).isEqualTo(1000L);
  }

  @Test
  void aShutdownCountsWhatItDrops() {
    runtime.between(THREES).send("{payload: [1]}").send("{payload: [2]}").close();
    assertThat(served.logs()).singleElement().asString().startsWith("Dropped 2 messages");
  }
}
