package dev.sluice.nodes.files.nodered;

import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.flows.TestRuntime;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project whose flows can be run once, or listen. */
abstract class FileFixture {
  TestProject project;
  private TestRuntime runtime;

  @BeforeEach
  void open(@TempDir Path home) {
    project = new TestProject(home);
  }

  TestRuntime served() {
    if (runtime == null) {
      runtime = new TestRuntime(project);
    }
    return runtime;
  }

  /** Waits for the runs that are under way. */
  @AfterEach
  void close() {
    if (runtime != null) {
      runtime.close();
      runtime = null;
    }
  }
}
