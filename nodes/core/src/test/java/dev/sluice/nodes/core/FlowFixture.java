package dev.sluice.nodes.core;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Fields;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.flows.TestRuntime;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project to run flows in once, and another whose flows listen. */
public abstract class FlowFixture {
  /** Turns an array of objects into rows. */
  protected static final String AS_ROWS = "filter: {condition: '{{ true }}'}";

  protected TestProject project;
  protected TestProject served;
  protected TestRuntime runtime;

  @BeforeEach
  void open(@TempDir Path once, @TempDir Path listening) {
    project = new TestProject(once);
    served = new TestProject(listening);
    runtime = new TestRuntime(served);
  }

  @AfterEach
  void close() {
    runtime.close();
  }

  protected void send(String... messages) {
    Arrays.stream(messages).forEach(runtime::send);
  }

  /** The next payloads at the probe {@code out} are these, given as a YAML array. */
  protected void expect(String payloads) {
    List<?> expected = (List<?>) yaml(payloads);
    assertThat(runtime.payloads("out", expected.size())).isEqualTo(expected);
  }

  protected static List<Object> numbers(int count) {
    return LongStream.range(0, count).boxed().collect(Collectors.toCollection(ArrayList::new));
  }

  protected static List<Object> objects(int count) {
    return numbers(count).stream()
        .map(number -> new Fields(Map.of("n", number)))
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
