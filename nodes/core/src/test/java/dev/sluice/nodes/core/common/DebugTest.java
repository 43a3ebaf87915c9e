package dev.sluice.nodes.core.common;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.nodes.core.FlowFixture;
import org.junit.jupiter.api.Test;

class DebugTest extends FlowFixture {

  @Test
  void logsThePayloadAndPassesItOn() {
    assertThat(project.runOn("hello", "debug:")).isEqualTo("hello");
    assertThat(project.logs()).singleElement().asString().contains("hello");
  }

  @Test
  void showsAnExpression() {
    project.runOn(yaml("[1, 2, 39]"), "debug: {complete: $sum(payload), targetType: jsonata}");
    assertThat(project.logs()).containsExactly("42");
  }

  @Test
  void isSilentWhileSwitchedOff() {
    project.runOn("hello", "debug: {active: false}");
    assertThat(project.logs()).isEmpty();
  }

  @Test
  void cutsALongValue() {
    project.runOn("x".repeat(50_000), "debug:");
    assertThat(project.logs()).singleElement().asString().hasSizeBetween(1000, 1100);
  }

  @Test
  void onlyPeeksAtRows() {
    assertThat(project.runOn(objects(5000), AS_ROWS, "debug:")).isEqualTo(objects(5000));
    assertThat(project.logs()).singleElement().asString().endsWith("(from the first 10 rows)");
  }

  @Test
  void setsItsStatus() {
    runtime.steps(
        "{feed: , id: in}",
        "debug: {tostatus: true, statusType: msg, statusVal: topic}",
        "status: {}",
        "change: {rules: [{p: payload, to: status.text, tot: msg}]}",
        "{probe: , id: out}");
    send("{topic: ready}");
    expect("[ready]");
  }
}
