package dev.sluice.nodes.core.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.flows.TestRuntime;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** What scripts find besides their message, tried in one node that evaluates what it is sent. */
class BuiltInsTest {
  private static final String EVALUATE =
      """
      try {
        const value = await eval(msg.payload);
        return {payload: typeof value === "string" ? value : JSON.stringify(value)};
      } catch (error) {
        return {payload: `throws ${error.code ?? error.name}`};
      }
      """;

  private static TestRuntime runtime;

  @BeforeAll
  static void deploy(@TempDir Path home) {
    String modules = "libs: [{var: sql, module: sqlstring}, {var: crypto, module: 'node:crypto'}]";
    runtime = new TestRuntime(new TestProject(home));
    runtime.between(ScriptFixture.function(EVALUATE, modules));
  }

  @AfterAll
  static void close() {
    runtime.close();
  }

  private static Object evaluate(String expression) {
    return runtime.send(Json.write(Map.of("payload", expression))).next("out").payload();
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "built-ins.txt", delimiterString = " ==> ", quoteCharacter = '§')
  void anExpressionGivesWhatItDoesInNodeRed(String expression, String expected) {
    assertThat(evaluate(expression)).isEqualTo(expected);
  }

  @Test
  void anyBytesSurviveEachEncodingForBytes() {
    Random random = new Random(5);
    for (int length = 0; length < 40; length++) {
      byte[] bytes = new byte[length];
      random.nextBytes(bytes);
      String expression =
          """
          ["base64", "base64url", "latin1"]
            .reduce((bytes, name) => Buffer.from(bytes.toString(name), name), Buffer.from("%s", "hex"))
            .toString("base64")
          """
              .formatted(HexFormat.of().formatHex(bytes));
      assertThat(evaluate(expression)).isEqualTo(Base64.getEncoder().encodeToString(bytes));
    }
  }

  @Test
  void noTextEndsAnEscapedLiteralEarly() {
    Random random = new Random(7);
    String awkward = "'\"\\\0\n\u001a?%é";
    for (int i = 0; i < 100; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(8, 0, awkward.length()).forEach(index -> text.append(awkward.charAt(index)));
      String hex = HexFormat.of().formatHex(text.toString().getBytes(UTF_8));
      assertThat(evaluate("sql.format('?', [Buffer.from('" + hex + "', 'hex').toString()])"))
          .asString()
          .matches("'([^'\\\\]|\\\\.){8}'");
    }
  }
}
