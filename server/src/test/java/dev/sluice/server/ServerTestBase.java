package dev.sluice.server;

import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a project, and stops the server that it starts on that. */
abstract class ServerTestBase {
  @TempDir Path home;
  TestProject project;
  TestServer server;

  @BeforeEach
  void makeProject() {
    project = new TestProject(home);
  }

  @AfterEach
  void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  void serve() {
    server = new TestServer(home);
  }

  /** Writes a flow that answers a GET with a fixed text. */
  void route(String flow, String path, String answer) {
    project.flow(
        flow,
        "http-in: {url: '" + path + "'}",
        "template: {template: " + answer + "}",
        "http-response:");
  }

  /** A step that sets the payload. */
  static String payloadFrom(String property) {
    return "change: {rules: [{t: set, p: payload, pt: msg, to: " + property + ", tot: msg}]}";
  }
}
