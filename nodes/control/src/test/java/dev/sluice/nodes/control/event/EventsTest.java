package dev.sluice.nodes.control.event;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.Message;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.state.EventStore;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.flows.TestRuntime;
import dev.sluice.testing.servers.StateStore;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(StateStore.class)
class EventsTest {
  @Parameter StateStore stateStore;

  private static final String PUBLISH = "publish-event: {event: e}";
  private static final String FAIL = "throw: {message: broken}";

  private TestProject project;

  @BeforeEach
  void openProject(@TempDir Path home) {
    project = new TestProject(home).stateIn(stateStore);
  }

  private static String publish(int number) {
    return "publish-event: {event: e, body: " + number + "}";
  }

  /** Takes all that wait, as {@code sluice run} does. */
  private List<String> heard() {
    int before = project.logs().size();
    project.run("event-in: {event: e}", "log: {}");
    return project.logs().subList(before, project.logs().size());
  }

  private void publishEach(Object... bodies) {
    project
        .flow("publisher", "for-each: {steps: [" + PUBLISH + "]}")
        .runFlow("publisher", Map.of(), List.of(bodies));
  }

  @Test
  void leaveAtEachCommitPointAndArriveOnce() {
    project.failure(
        publish(1), "block: {steps: [" + publish(2) + ", commit: {}]}", publish(3), FAIL);
    project.failure(
        publish(4), "object-store: {store: s, operation: insert, document: {}}", publish(5), FAIL);
    assertThat(heard()).containsExactly("1", "2", "4");
    assertThat(heard()).isEmpty();
  }

  @Test
  void areUndoneWithTheirScope() {
    String steps = "[" + PUBLISH + ", assert: {condition: '{{ NOT(EQUALTO(message, 2)) }}'}]";
    project.runOn(
        List.of(1L, 2L, 3L), "for-each: {parallel: 3, onError: [], steps: " + steps + "}");
    project.failure(
        publish(4),
        "json-generator: {json: [5, 2, 6]}",
        "for-each: {transaction: each, steps: " + steps + "}");
    assertThat(heard()).containsExactly("1", "3", "5");
  }

  @Test
  void manyKeepTheirOrder() {
    List<Long> numbers = LongStream.range(0, 2000).boxed().toList();
    publishEach(numbers.toArray());
    assertThat(heard()).isEqualTo(numbers.stream().map(String::valueOf).toList());
  }

  @Test
  void aNameThatIsTooLongFailsItsRunBeforeAnythingIsCommitted() {
    String tooLong = "publish-event: {event: " + "x".repeat(501) + "}";

    assertThat(project.failure(publish(1), tooLong)).contains("may have 500 characters");
    assertThat(heard()).isEmpty();
  }

  @Test
  void aRunCannotHoldEndlesslyMany() {
    project.flow("main", "do-while: {iterations: 100, steps: [" + PUBLISH + "]}");
    assertThatThrownBy(() -> project.runFlow("main", Map.of(), "x".repeat(1 << 20)))
        .hasMessageContaining("more than 64 MiB");
    assertThat(heard()).isEmpty();
  }

  @Test
  void reachAListenerFromOtherProcessesWithTheirTypes() {
    Object body = Map.of("on", LocalDate.of(2027, 1, 2), "sum", new BigDecimal("1.50"));
    try (TestRuntime runtime =
        new TestRuntime(project).steps("event-in: {event: e}", "{probe: , id: out}")) {
      publishEach(body);
      Message heard = runtime.next("out");
      assertThat(heard.payload()).isEqualTo(body);
      assertThat(heard.get("event")).isEqualTo(yaml("{name: e, id: 1, attempt: 1}"));
    }
  }

  @Test
  void oneThatKeepsFailingIsSetAsideAndHoldsNoOtherUp() {
    publishEach("bad", "good");
    try (TestRuntime runtime =
        new TestRuntime(project)
            .steps(
                "event-in: {event: e, attempts: 3, delay: 5ms}",
                "json-generator: {json: ['{{ message }}', '{{ msg.event.attempt }}', '{{ metadata.execution.redelivery }}']}",
                "{probe: , id: out}",
                "assert: {condition: '{{ EQUALTO(message[0], \"good\") }}', message: broken}")) {
      assertThat(runtime.payloads("out", 4))
          .isEqualTo(yaml("[[bad, 1, false], [good, 1, false], [bad, 2, true], [bad, 3, true]]"));
      EventStore events = runtime.project().service(Bookkeeper.class).events();
      await()
          .untilAsserted(
              () ->
                  assertThat(events.entries("e", 9))
                      .containsExactly(
                          new EventStore.Entry(
                              1, "bad", 3, true, "flows/main.yaml:5: assert: broken")));
      assertThat(events.retry("e", null)).isEqualTo(1);
      assertThat(runtime.next("out").payload()).isEqualTo(yaml("[bad, 1, false]"));
    }
  }

  @Test
  void aSecondListenerIsToldThatItGetsNone() {
    try (TestRuntime runtime =
        new TestRuntime(project).steps("event-in: {event: e}", "{probe: , id: out}")) {
      publishEach("first");
      runtime.next("out");
      project.flow("second", "event-in: {event: e}");
      assertThatThrownBy(() -> project.runFlow("second", Map.of(), null))
          .hasMessageContaining("Each event goes to one step");
    }
  }
}
