package dev.sluice.nodes.core.script;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.Message;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class FunctionNodeTest extends ScriptFixture {
  @Test
  void anArrayHasAMessageOrSeveralForEachOutput() {
    runtime.steps(
        "{feed: , id: in}",
        "{"
            + function("return [[{payload: 1}, {payload: 2}], null, msg];", "outputs: 3")
            + ", outputs: [[{probe: , id: a}], [{probe: , id: b}], [{probe: , id: c}]]}");
    runtime.send("{payload: own, _msgid: m1}");
    assertThat(runtime.next("c").payload()).isEqualTo("own");
    assertThat(runtime.waiting("a")).extracting(Message::payload).containsExactly(1L, 2L);
    assertThat(runtime.waiting("a")).extracting(sent -> sent.get(Message.ID)).containsOnly("m1");
    assertThat(runtime.waiting("b")).isEmpty();
  }

  @Test
  void sendTakesACopySoTheCodeMayGoOnChangingItsMessage() {
    runtime.between(function("for (const n of [1, 2]) { msg.payload.n = n; node.send(msg); }"));
    runtime.send("{payload: {}}");
    assertThat(runtime.payloads("out", 2)).isEqualTo(yaml("[{n: 1}, {n: 2}]"));
  }

  @Test
  void aRunWaitsForTimersAndPromises() {
    String code =
        """
        const order = [];
        setTimeout(() => order.push("timer"), 0);
        clearTimeout(setTimeout(() => order.push("cleared"), 0));
        Promise.resolve().then(() => order.push("promise"));
        await new Promise((resolve) => setTimeout(resolve, 20));
        const ticking = setInterval(() => {
          if (order.push("tick") === 4) {
            clearInterval(ticking);
            node.send({payload: order});
          }
        }, 1);
        """;
    assertThat(project.run(function(code))).isEqualTo(yaml("[promise, timer, tick, tick]"));
  }

  @Test
  void aLibrarysOwnKindOfPromiseIsAwaited() {
    assertThat(project.run(function("return {then: (resolve) => resolve({payload: 7})};")))
        .isEqualTo(7L);
  }

  @Test
  void aCompleteNodeHearsOfAMessageWhenTheCodeSaysDone() {
    runtime.steps(
        "{feed: , id: in}",
        "{id: f, " + function("setTimeout(() => { msg.payload = 2; node.done(); }, 5);") + "}",
        "complete: {scope: [f]}",
        "{probe: , id: out}");
    assertThat(runtime.send("{payload: 1}").next("out").payload()).isEqualTo(2L);
  }

  @Test
  void aStatusNodeHearsTheStatus() {
    runtime.steps(
        "{feed: , id: in}",
        function("node.status({fill: 'green', text: msg.payload});"),
        "status: {}",
        "{probe: , id: out}");
    assertThat(runtime.send("{payload: ready}").next("out").get("status"))
        .hasFieldOrPropertyWithValue("fill", "green")
        .hasFieldOrPropertyWithValue("text", "ready");
  }

  @Test
  void messagesWaitInOrderForTheSetupCode() {
    String setup = "await new Promise((done) => setTimeout(done, 50)); context.set('rate', 10);";
    runtime.between(giving("msg.payload * context.get('rate')", option("initialize", setup)));
    runtime.send("{payload: 1}").send("{payload: 2}");
    assertThat(runtime.payloads("out", 2)).containsExactly(10L, 20L);
  }

  @Test
  void aDeployRunsTheCloseCodeAndKeepsObjectsInTheGlobalContext() {
    String close = "global.set('left', {list: [1]}); node.warn('closed');";
    runtime.between(function("return msg;", option("finalize", close)));
    runtime.between(giving("global.get('left').list.concat(2)"));
    await().until(() -> served.logs().contains("closed"));
    assertThat(runtime.send("{}").next("out").payload()).isEqualTo(List.of(1L, 2L));
  }

  @Test
  void aContextHoldsTheVeryObjectThatItWasGiven() {
    Object result =
        project.run(
            function(
                "flow.set('cart', {items: []}); global.set('twice', (n) => 2 * n); return msg;"),
            function("flow.get('cart').items.push(global.get('twice')(4)); return msg;"),
            "change: {rules: [{t: set, p: payload, pt: msg, to: cart, tot: flow}]}");
    assertThat(result).isEqualTo(yaml("{items: [8]}"));
  }

  @Test
  void theFileStoreOutlivesTheProcess() {
    String count =
        function(
            """
            flow.set("seen", [...(flow.get("seen", "file") ?? []), new Date(0)], "file");
            return {payload: flow.get("seen", "file").map((date) => date.getTime())};
            """);
    project.run(count);
    assertThat(project.run(count)).isEqualTo(List.of(0L, 0L));
  }

  @Test
  void anUndeclaredVariableLastsAndBelongsToItsNode() {
    String count =
        "seen = typeof seen === 'undefined' ? 1 : seen + 1; msg.payload.push(seen); return msg;";
    runtime.between(function(count), function(count));
    runtime.send("{payload: []}").send("{payload: []}");
    assertThat(runtime.payloads("out", 2)).isEqualTo(yaml("[[1, 1], [2, 2]]"));
  }

  @Test
  void theEnvironmentAndAFrozenClockReachTheCode() {
    project.environment("REGION", "north").freezeClock(Instant.ofEpochMilli(5000));
    assertThat(project.run(giving("[env.get('REGION'), Date.now(), new Date().getTime()]")))
        .isEqualTo(yaml("[north, 5000, 5000]"));
  }
}
