package dev.sluice.engine.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.run.DeployType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileVersionsTest {
  @TempDir Path home;

  @Test
  void aVersionFollowsItsFlowFileAndItsTemplate() throws IOException {
    Path template = Files.writeString(home.resolve("letter.html"), "Dear");
    Path flow = writeFlow("one");
    ProjectOptions options = new ProjectOptions(null, Map.of(), null, false, line -> {});
    try (Project project = Project.open(home, options)) {
      Deployment deployment = project.listen();
      deployment.deploy(flow, DeployType.FULL);
      String first = servedVersion(deployment);
      assertThat(servedVersion(deployment)).isEqualTo(first);

      Files.writeString(template, "Hello");
      assertThat(servedVersion(deployment)).isNotEqualTo(first);
      Files.writeString(template, "Dear");
      assertThat(servedVersion(deployment)).isEqualTo(first);

      deployment.deploy(writeFlow("two"), DeployType.FULL);
      assertThat(servedVersion(deployment)).isNotEqualTo(first);
    }
  }

  private Path writeFlow(String version) throws IOException {
    return Files.writeString(
        home.resolve("mail.yaml"),
        "steps: [witness: {version: %s, template: letter.html}]".formatted(version));
  }

  private static String servedVersion(Deployment deployment) {
    return deployment.servedFiles().get(0).version();
  }
}
