package dev.sluice.engine.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.value.Json;
import dev.sluice.engine.run.DeployType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeploymentTest {
  private static final String TABS =
      "{\"id\": \"a\", \"type\": \"tab\"}, {\"id\": \"b\", \"type\": \"tab\"}";

  @TempDir Path home;

  private final List<String> logs = new CopyOnWriteArrayList<>();
  private Project project;
  private Deployment deployment;

  @BeforeEach
  void open() {
    project =
        Project.open(
            home, new ProjectOptions(null, Map.of(), null, false, line -> logs.add(line.text())));
    deployment = project.listen();
  }

  @AfterEach
  void close() {
    project.close();
  }

  private static String node(String id, String tab, String version, String... wires) {
    return Json.write(
        Map.of(
            "id",
            id,
            "z",
            tab,
            "type",
            "witness",
            "version",
            version,
            "wires",
            List.of(List.of(wires))));
  }

  /** Deploys, and returns what the nodes said meanwhile. */
  private List<String> deploy(DeployType type, String... nodes) throws IOException {
    logs.clear();
    Path file =
        Files.writeString(
            home.resolve("flows.json"), "[" + TABS + ", " + String.join(", ", nodes) + "]");
    Deployment.Result result = deployment.deploy(file, type);
    assertThat(result.problems()).isEmpty();
    result.started().join();
    return List.copyOf(logs);
  }

  @Test
  void eachTypeOfDeployRestartsWhatItShould() throws IOException {
    String other = node("z", "b", "1");
    deploy(DeployType.FULL, node("x", "a", "1"), node("y", "a", "1"), other);
    assertThat(deploy(DeployType.NODES, node("x", "a", "2"), node("y", "a", "1", "x"), other))
        .containsExactly("x1 stops", "x2 starts");
    assertThat(deploy(DeployType.FLOWS, node("x", "a", "2"), node("y", "a", "1"), other))
        .containsExactly("x2 stops", "y1 stops", "x2 starts", "y1 starts");
    assertThat(deploy(DeployType.FULL, other))
        .containsExactly("x2 is removed", "y1 is removed", "z1 stops", "z1 starts");
  }

  @Test
  void aNodeThatStaysGetsItsNewWires() throws IOException {
    deploy(DeployType.FULL, node("x", "a", "1"));
    deploy(DeployType.NODES, node("x", "a", "1", "y"), node("y", "a", "1"));
    assertThat(deployment.press("x", Map.of()).join()).isTrue();
    await().until(() -> logs.contains("y1 got it"));
    assertThat(deployment.press("nobody", Map.of()).join()).isFalse();
  }

  @Test
  void aRunUnderWayEndsOnTheOldNodes() throws IOException {
    deploy(DeployType.FULL, node("x", "a", "1", "y"), node("y", "a", "1"));
    CompletableFuture<String> gate = new CompletableFuture<>();
    deployment.press("x", Map.of("gate", gate)).join();
    assertThat(deploy(DeployType.FULL, node("x", "a", "2", "y"), node("y", "a", "2")))
        .containsExactly("x2 starts", "y2 starts");
    gate.complete("open");
    await().until(() -> logs.size() == 5);
    assertThat(logs).endsWith("y1 got it", "x1 stops", "y1 stops");
  }

  @Test
  void aFileWithAProblemLeavesTheOldVersionRunning() throws IOException {
    deploy(DeployType.FULL, node("x", "a", "1"));
    for (String broken :
        List.of("[{\"id\": ", "[{\"id\": \"n\", \"z\": \"a\", \"type\": \"nope\"}]")) {
      Deployment.Result result =
          deployment.deployIfSound(
              Files.writeString(home.resolve("flows.json"), broken), DeployType.FULL);
      assertThat(result.started()).isNull();
      assertThat(result.problems()).singleElement().asString().startsWith("flows.json:1:");
    }
    assertThat(logs).containsExactly("x1 starts");
  }
}
