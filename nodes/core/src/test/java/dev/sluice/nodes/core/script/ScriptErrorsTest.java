package dev.sluice.nodes.core.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.Message;
import dev.sluice.engine.run.DeployType;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptErrorsTest extends ScriptFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          msg.order.total;                                    | Cannot read properties of undefined (reading 'total')
          missing();                                          | ReferenceError: missing is not defined
          throw "no stock";                                   | no stock
          await null; throw new RangeError("late");           | RangeError: late
          setTimeout(() => { throw new Error("timer"); });    | Error: timer
          node.error(new Error("told"), msg);                 | Error: told
          Buffer.from("a", "utf9");                           | Unknown encoding: utf9
          const deep = () => deep(); deep();                  | Maximum call stack size exceeded
          """)
  void anErrorNamesTheNodeAndTheLine(String statement, String text) {
    assertThat(project.failure("{id: price, " + function("// first\n" + statement) + "}"))
        .contains("main.yaml:2", "price", text, "(line 2)");
  }

  @Test
  void aSyntaxErrorIsFoundAtLoad() {
    assertThat(project.failure(function("// first\nlet x = ;")))
        .contains("main.yaml:2", "SyntaxError", "(line 2)");
  }

  @Test
  void aRejectionThatNobodyAwaitsIsLogged() {
    runtime.between(function("Promise.reject(new Error('lost'));")).send("{}");
    await().untilAsserted(() -> assertThat(served.logs()).contains("Error: lost (line 1)"));
  }

  @Test
  void anErrorInTheSetupCodeSaysSoAndFailsTheMessages() {
    assertThat(project.failure(function("return msg;", option("initialize", "\n\nnope();"))))
        .contains("nope is not defined (setup code, line 3)");
  }

  @Test
  void aCatchNodeGetsTheMessageAndTheErrorsCode() {
    runtime.steps(
        "{feed: , id: in}",
        function("msg.step = 1; throw Object.assign(new Error('full'), {code: 'E7'});"),
        "catch: {}",
        "{probe: , id: out}");
    Message caught = runtime.send("{}").next("out");
    assertThat(caught.get("step")).isEqualTo(1L);
    assertThat(caught.get("error"))
        .hasFieldOrPropertyWithValue("message", "Error: full")
        .hasFieldOrPropertyWithValue("code", "E7");
  }

  @Test
  void returningWhatIsNoMessageIsLoggedWithTheRemedy() {
    project.run(function("return 42;"));
    assertThat(project.logs()).singleElement().asString().contains("42", "{payload: value}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (;;) {}",
        "for (;;) { try { for (;;) {} } catch {} finally { continue; } }",
        "for (;;) { await null; }",
        "setTimeout(() => { for (;;) {} });",
        "/^(a+)+\\1b/.test('a'.repeat(40));"
      })
  void anEndlessScriptIsStoppedAtItsLimit(String code) {
    assertThat(project.failure("{id: spin, " + function(code, "timeout: 0.3") + "}"))
        .contains("spin", "ran for 0.3 s without a pause");
  }

  @Test
  void aStoppedNodeTakesItsNextMessage() {
    runtime.between(function("while (msg.payload) {} return msg;", "timeout: 0.3"));
    // A machine that stalls has the short script stopped too, and tries the pair again.
    await().until(this::passesAMessageRightAfterAStop);
    assertThat(runtime.next("out").payload()).isEqualTo(false);
  }

  private boolean passesAMessageRightAfterAStop() {
    long stopsBefore = stops();
    runtime.send("{payload: true}").send("{payload: false}");
    await().until(() -> stops() + runtime.waiting("out").size() == stopsBefore + 2);
    return !runtime.waiting("out").isEmpty();
  }

  private long stops() {
    return served.logs().stream().filter(line -> line.contains("without a pause")).count();
  }

  @Test
  void otherFilesGoOnWhileAScriptSpins() {
    served.flow(
        "spinning",
        "{feed: , id: spin}",
        function("node.warn('began'); while (!global.get('free')) {} node.warn('freed');"));
    assertThat(runtime.deploy("flows/spinning.yaml", DeployType.FULL)).isEmpty();
    runtime.between(function("global.set('free', true); return msg;"));
    runtime.press("spin", "{}");
    await().until(() -> served.logs().contains("began"));
    runtime.send("{}");
    await().untilAsserted(() -> assertThat(served.logs()).containsExactly("began", "freed"));
  }

  @Test
  void codeFindsNothingThatLeadsToJavaFilesOrProcesses() {
    String names =
        "['Java', 'java', 'Packages', 'Polyglot', 'Graal', 'load', 'read', 'readFully', 'exec', 'quit',"
            + " 'require', 'process', 'Realm', 'Worker']";
    String outermost = "Function('return this')()";
    assertThat(project.run(giving(names + ".filter((name) => name in " + outermost + ").join()")))
        .isEqualTo("");
  }

  @Test
  void codeCannotImportAFile() {
    String file = project.put("data.mjs", "export default 1;").path("data.mjs").toString();
    assertThat(
            project.run(giving("await import('" + file + "').then(() => 'read', () => 'refused')")))
        .isEqualTo("refused");
  }

  @Test
  void aJavaObjectInAMessageShowsNothingAndGoesOnAsItCame() {
    Object handle = new StringWriter();
    String code =
        "if (msg.payload.getClass || msg.payload.append) throw 'open'; return {payload: msg.payload};";
    assertThat(project.runOn(handle, function(code))).isSameAs(handle);
  }
}
