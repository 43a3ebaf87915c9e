package dev.sluice.engine.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.Message;
import dev.sluice.engine.document.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectTest {
  @TempDir Path home;

  private final List<String> logs = new CopyOnWriteArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private String profile;

  private Path put(String name, String text) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    return Files.writeString(home.resolve(name), text);
  }

  private Project open() {
    return Project.open(
        home, new ProjectOptions(profile, environment, null, false, line -> logs.add(line.text())));
  }

  private Object run(String yaml) throws IOException {
    return run(yaml, Map.of());
  }

  private Object run(String yaml, Map<String, Object> parameters) throws IOException {
    Path file = put("flows/main.yaml", yaml);
    try (Project project = open()) {
      return project
          .start(project.load(file), parameters, new Message())
          .outcome()
          .join()
          .result()
          .payload();
    }
  }

  private List<String> problems(String yaml) throws IOException {
    put("flows/main.yaml", yaml);
    try (Project project = open()) {
      return project.check().stream().map(Problem::toString).toList();
    }
  }

  @Test
  void wiresStepsInOrderAndSkipsDisabledOnes() throws IOException {
    assertThat(
            run(
                """
        steps:
          - say: &first {text: a}
          - say: {txet: b}
            disabled: true
          - nest:
              steps:
                - say: {text: 007}
          - say: *first
        """))
        .isEqualTo("a007a");
  }

  @Test
  void deliversBreadthFirstInWireOrderWithACopyForEachBranch() throws IOException {
    run(
        """
        steps:
          - {say: {text: "0"}, next: [left, right]}
          - {say: {text: L}, id: left, next: end}
          - {say: {text: R}, id: right}
          - {say: {text: "<{{ message }}>"}, id: end}
        """);
    assertThat(logs).containsExactly("0", "L", "R", "<0L>", "<0R>");
  }

  @Test
  void readsOptionsWithTheirDefaults() throws IOException {
    assertThat(run("steps: [tune-up: ]")).isEqualTo("SLOW [] Limits[most=10, within=null]");
    assertThat(run("steps: [tune up: {speed: very-fast, keys: id, most: '3', within: 1.5s}]"))
        .isEqualTo("VERY_FAST [id] Limits[most=3, within=PT1.5S]");
  }

  @Test
  void reportsEveryMistakeOnceWithItsPlace() throws IOException {
    assertThat(
            problems(
                """
        paramters: {}
        steps:
          - sya: {text: a}
          - say: {txet: a}
          - say: {}
            nxet: x
          - tune-up: {speed: sloow, within: 5, connection: tmep, flow: mian}
          - tune-up: {most: 0}
          - say: {text: {{ param.x }} }
          - nest: {steps: [{say: {text: a}, next: nowhere}]}
        """))
        .containsExactly(
            "flows/main.yaml:1:1: The flow has no option \"paramters\". Did you mean \"parameters\"?",
            "flows/main.yaml:3:5: There is no node \"sya\". Did you mean \"say\"?",
            "flows/main.yaml:4:11: say has no option \"txet\". Did you mean \"text\"?",
            "flows/main.yaml:5:10: say needs the option \"text\". The text.",
            "flows/main.yaml:6:5: \"nxet\" cannot stand beside \"say\". Did you mean \"next\"?",
            "flows/main.yaml:7:22: tune-up: speed: \"sloow\" is not a choice here. Did you mean \"slow\"?",
            "flows/main.yaml:7:37: tune-up: within: Expected a duration such as 500ms, 2s, 5m or 1h, but found 5.",
            "flows/main.yaml:7:52: There is no connection \"tmep\" in sluice.yaml. Did you mean \"temp\"?",
            "flows/main.yaml:7:64: There is no flow \"mian\". Did you mean \"main\"?",
            "flows/main.yaml:8:15: tune-up: At least 1 is needed.",
            "flows/main.yaml:9:17: Put text that starts with double braces in quotes: \"{{ ... }}\".",
            "flows/main.yaml:10:43: No step has the id \"nowhere\".");
  }

  @Test
  void pointsIntoTextOfSeveralLines() throws IOException {
    assertThat(
            problems(
                """
        steps:
          - say:
              text: |
                one
                two {{ NOPE() }}
        """))
        .singleElement()
        .asString()
        .startsWith("flows/main.yaml:5:16: say: text: ");
  }

  @Test
  void refusesBrokenAndEndlessYaml() throws IOException {
    assertThat(problems("steps:\n\t- say: {}"))
        .singleElement()
        .asString()
        .contains("main.yaml:2:1", "tabs");
    assertThat(problems("steps: " + "[".repeat(5000) + "]".repeat(5000)))
        .singleElement()
        .asString()
        .contains("levels deep");
    assertThat(problems("steps: &loop [*loop]")).singleElement().asString().contains("levels deep");
    assertThat(problems("")).singleElement().asString().contains("needs the option \"steps\"");
  }

  @Test
  void readsParametersLikeTheirDefaults() throws IOException {
    String flow =
        "parameters: {size: 5, code: a}\nsteps: [say: {text: '{{ ISNUMBER(param.size) }} {{ param.code }}'}]";
    assertThat(run(flow, Map.of("size", "7", "code", "0042"))).isEqualTo("true 0042");
    assertThatThrownBy(() -> run(flow, Map.of("size", "big")))
        .hasMessageContaining("must be a number");
    assertThatThrownBy(() -> run(flow, Map.of("sise", "1")))
        .hasMessageContaining("Did you mean \"size\"?");
  }

  @Test
  void aProfileAndTheEnvironmentFillTheSettings() throws IOException {
    put(
        "sluice.yaml",
        """
        globals: {a: "${A}", b: "${B:-two}", c: "$${A}", d: plain}
        profiles:
          test: {globals: {d: tested}}
          unused: {globals: {d: "${UNSET}"}}
        """);
    environment.put("A", "x: \"y\" $1");
    profile = "test";
    assertThat(
            run(
                "steps: [say: {text: '{{ global.a }}|{{ global.b }}|{{ global.c }}|{{ global.d }}'}]"))
        .isEqualTo("x: \"y\" $1|two|${A}|tested");
    profile = "tset";
    assertThatThrownBy(this::open).hasMessageContaining("Did you mean \"test\"?");
  }

  @Test
  void aConnectionWithoutItsPasswordStopsOnlyTheFlowsThatUseIt() throws IOException {
    put(
        "sluice.yaml",
        "connections:\n  shop: {url: 'jdbc:postgresql://db/shop', password: '${SHOP_PASSWORD}'}");
    assertThat(run("steps: [say: {text: fine}]")).isEqualTo("fine");
    assertThatThrownBy(() -> run("steps: [tune-up: {connection: shop}]"))
        .hasMessageStartingWith(
            "sluice.yaml:2:54: The environment variable SHOP_PASSWORD is not set.");
  }

  @Test
  void aPasswordNeverReachesTheLog() throws IOException {
    put(
        "sluice.yaml",
        "connections:\n  shop: {url: 'jdbc:postgresql://db/shop', password: '${SHOP_PASSWORD}'}");
    environment.put("SHOP_PASSWORD", "tr0ub4dor");
    run("steps: [say: {text: 'using {{ env.SHOP_PASSWORD }}'}]");
    assertThat(logs).containsExactly("using ***");
  }

  @Test
  void findsAFlowsProject() throws IOException {
    assertThat(Project.homeOf(put("a/one.yaml", ""))).isEqualTo(home.resolve("a"));
    assertThat(Project.homeOf(put("b/flows/one.yaml", ""))).isEqualTo(home.resolve("b"));
    put("sluice.yaml", "");
    assertThat(Project.homeOf(home.resolve("b/flows/one.yaml"))).isEqualTo(home);
  }
}
