package dev.sluice.nodes.core.wiring;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.Message;
import dev.sluice.api.value.Json;
import dev.sluice.engine.run.DeployType;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.flows.TestRuntime;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WiringNodesTest {
  private static final String TAB = "{id: t, type: tab, label: Main}";

  private TestProject project;
  private TestRuntime runtime;

  @BeforeEach
  void open(@TempDir Path home) {
    project = new TestProject(home);
    runtime = new TestRuntime(project);
  }

  @AfterEach
  void close() {
    runtime.close();
  }

  private void deploy(String... nodes) {
    assertThat(runtime.nodes(DeployType.FULL, nodes)).isEmpty();
  }

  @Test
  void aCatchGetsTheFailedMessageAndTheRestGoesToTheOneForUncaught() {
    runtime.steps(
        "{feed: , id: in}", "{throw: {message: first}, id: a}",
        "{feed: , id: other}", "{throw: {message: second, code: E2}, id: b}",
        "catch: {scope: [a]}", "{probe: , id: scoped}",
        "catch: {uncaught: true}", "{probe: , id: rest}");
    runtime.send("{payload: 1}").press("other", "{payload: 2}");
    Message caught = runtime.next("scoped");
    assertThat(caught.payload()).isEqualTo(1L);
    assertThat(caught.get("error"))
        .isEqualTo(yaml("{message: first, source: {id: a, type: throw, name: a, count: 1}}"));
    assertThat(runtime.next("rest").get("error")).hasFieldOrPropertyWithValue("code", "E2");
    assertThat(project.logs()).isEmpty();
  }

  @Test
  void anErrorLoopEndsAndIsLogged() {
    runtime.steps(
        "{feed: , id: in}",
        "{throw: {message: again}, id: a}",
        "catch: {}",
        "{probe: , id: out, next: a}");
    runtime.send("{}");
    await().until(() -> project.logs().contains("again"));
    assertThat(runtime.waiting("out")).hasSize(9);
  }

  @Test
  void aCaughtErrorStillFailsARunUnlessItIsHandled() {
    assertThat(project.failure("throw: {message: broken}", "catch: {}", "log: {message: caught}"))
        .endsWith("broken");
    assertThat(project.logs()).containsExactly("caught");
    assertThat(project.runOn("kept", "throw: {message: broken}", "catch: {handled: true}"))
        .isEqualTo("kept");
  }

  @Test
  void anErrorThatABlockHandlesReachesNoCatch() {
    Object result =
        project.run(
            "block: {steps: [throw: {message: inner}], onError: [junction: ]}",
            "catch: {}",
            "log: {message: caught}");
    assertThat(result).hasFieldOrPropertyWithValue("error", "inner");
    assertThat(project.logs()).isEmpty();
  }

  @Test
  void completeFollowsANode() {
    runtime.steps(
        "{feed: , id: in}", "{junction: , id: j}", "complete: {scope: [j]}", "{probe: , id: out}");
    assertThat(runtime.send("{payload: 1}").next("out").get("complete"))
        .isEqualTo(yaml("{source: {id: j, type: junction, name: j}}"));
  }

  @Test
  void linksCrossTabsAndCallsReturn() {
    deploy(
        TAB,
        "{id: u, type: tab}",
        "{id: in, z: t, type: feed, wires: [[call]]}",
        "{id: call, z: t, type: link call, linkType: dynamic, wires: [[away]]}",
        "{id: away, z: t, type: link out, links: [], wires: []}",
        "{id: service, z: u, type: link in, name: echo, wires: [[back]]}",
        "{id: back, z: u, type: link out, mode: return, wires: []}",
        "{id: arrival, z: u, type: link in, links: [away], wires: [[out]]}",
        "{id: out, z: u, type: probe}");
    Message message = runtime.send("{payload: 1, target: echo}").next("out");
    assertThat(message.properties()).containsEntry("payload", 1L).doesNotContainKey("_linkSource");
  }

  @Test
  void aCallThatIsNotAnsweredTimesOut() {
    assertThat(
            project.failure("link-call: {links: [void], timeout: 0.02}", "{link-in: , id: void}"))
        .endsWith("link call: timeout");
  }

  @Test
  void subflowInstancesHaveTheirOwnVariablesAndTheirErrorsBubbleOut() {
    deploy(
        TAB,
        "{id: s, type: subflow, env: [{name: WORD, type: str, value: usual}], in: [{wires: [{id: say}]}], out: [{wires: [{id: say, port: 0}]}]}",
        "{id: say, z: s, type: log, message: '${WORD}', wires: [[fail]]}",
        "{id: fail, z: s, type: throw, message: '${NR_NODE_PATH}', wires: []}",
        "{id: in, z: t, type: feed, wires: [[one]]}",
        "{id: one, z: t, type: 'subflow:s', wires: [[two]]}",
        "{id: two, z: t, type: 'subflow:s', env: [{name: WORD, type: env, value: '${NR_FLOW_NAME}!'}], wires: [[out]]}",
        "{id: out, z: t, type: probe}",
        "{id: c, z: t, type: catch, scope: [two], wires: [[caught]]}",
        "{id: caught, z: t, type: probe}");
    assertThat(runtime.send("{payload: 1}").payloads("out", 1)).containsExactly(1L);
    assertThat(runtime.next("caught").get("error"))
        .hasFieldOrPropertyWithValue("message", "t/two/fail");
    assertThat(project.logs()).containsExactly("usual", "t/one/fail", "Main!");
  }

  @Test
  void aSubflowsStatusPortSetsItsInstancesBadge() {
    deploy(
        TAB,
        "{id: s, type: subflow, in: [{wires: []}], out: [], status: {wires: [{id: s, port: 0}]}}",
        "{id: in, z: t, type: feed, wires: [[one]]}",
        "{id: one, z: t, type: 'subflow:s', wires: []}",
        "{id: watch, z: t, type: status, wires: [[out]]}",
        "{id: out, z: t, type: probe}");
    assertThat(runtime.send("{payload: busy}").next("out").get("status"))
        .isEqualTo(yaml("{text: busy, source: {id: one, type: 'subflow:s'}}"));
  }

  @Test
  void anUnknownTypeStopsItsTabAloneAndAWrongOptionItsNodeAlone() {
    assertThat(
            runtime.nodes(
                DeployType.FULL,
                TAB,
                "{id: u, type: tab, label: Charts}",
                "{id: gauge, z: u, type: ui_gauge, wires: []}",
                "{id: silent, z: u, type: feed, wires: []}",
                "{id: in, z: t, type: feed, wires: [[bad, off, out]]}",
                "{id: bad, z: t, type: log, message: x, level: lout, wires: [[out]]}",
                "{id: off, z: t, type: junction, d: true, wires: [[out]]}",
                "{id: out, z: t, type: probe}"))
        .map(Object::toString)
        .satisfiesExactly(
            problem ->
                assertThat(problem)
                    .contains("flows.json:1:", "\"Charts\" cannot start", "ui_gauge"),
            problem -> assertThat(problem).contains("log bad: level", "lout"));
    assertThat(runtime.send("{payload: 1}").payloads("out", 1)).containsExactly(1L);
    assertThatThrownBy(() -> runtime.press("silent", "{}")).hasMessageContaining("Cannot send");
    assertThat(runtime.waiting("out")).isEmpty();
  }

  @Test
  void aTabIsCalledByItsLabelThroughFlowIn() {
    project.put(
        "flows.json",
        Json.write(
            yaml(
                """
        - {id: t, type: tab, label: Greet}
        - {id: entry, z: t, type: flow-in, parameters: {who: you}, wires: [[loop]]}
        - {id: loop, z: t, type: for-each, parallel: "", wires: [[], [say]]}
        - {id: say, z: t, type: log, message: "{{ message }} {{ param.who }}", wires: []}
        """)));
    assertThat(
            project.runOn(List.of("hi", "bye"), "call-flow: {flow: Greet, parameters: {who: me}}"))
        .hasFieldOrPropertyWithValue("total", 2L);
    assertThat(project.logs()).containsExactly("hi me", "bye me");
  }
}
