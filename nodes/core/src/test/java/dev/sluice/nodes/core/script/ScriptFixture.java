package dev.sluice.nodes.core.script;

import dev.sluice.api.value.Json;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.flows.TestRuntime;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project to run scripts in once, and another whose flows listen. */
abstract class ScriptFixture {
  TestProject project;
  TestProject served;
  TestRuntime runtime;

  @BeforeEach
  void open(@TempDir Path once, @TempDir Path listening) {
    project = new TestProject(once);
    served = new TestProject(listening);
    runtime = new TestRuntime(served);
  }

  @AfterEach
  void close() {
    runtime.close();
  }

  /** A function step. Each further option is YAML, such as {@code timeout: 1}. */
  static String function(String code, String... options) {
    return "function: {func: " + Json.write(code) + ", " + String.join(", ", options) + "}";
  }

  /** A function step whose payload is an expression's value. */
  static String giving(String expression, String... options) {
    return function("msg.payload = " + expression + ";\nreturn msg;", options);
  }

  static String option(String name, String code) {
    return name + ": " + Json.write(code);
  }

  /** The option that gives the code a module under the name {@code lib}. */
  static String library(String module) {
    return "libs: [" + Json.write(Map.of("var", "lib", "module", module)) + "]";
  }
}
