package dev.sluice.nodes.print;

import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project with the steps from {@code data.csv} to {@code out.pdf}. */
abstract class PrintTest {
  static final String MAP = "data-mapping: {config: mapping.yaml, path: data.csv}";
  static final String RENDER = "paginated-content: {template: templates/letter.html}";
  static final String JOB = "paginated-job: {}";
  static final String OUTPUT = "paginated-output: {path: out.pdf}";

  TestProject project;

  @BeforeEach
  void makeProject(@TempDir Path folder) {
    project =
        new TestProject(folder.resolve("project"))
            .put("mapping.yaml", "")
            .put("data.csv", "name\nAda\n");
    template("{{name}}");
  }

  void template(String html) {
    project.put("templates/letter.html", html);
  }

  Pdf print(String html) {
    template(html);
    project.run(MAP, RENDER, JOB, OUTPUT);
    return pdf("out.pdf");
  }

  String refusal(String html) {
    template(html);
    return project.failure(MAP, RENDER);
  }

  Pdf pdf(String name) {
    return new Pdf(project.path(name));
  }

  /** Runs steps and returns a property of the last message. */
  Object property(String name, String... steps) {
    String[] all = Arrays.copyOf(steps, steps.length + 1);
    all[steps.length] = "map: {columns: {value: '{{ msg." + name + " }}'}}";
    return ((Map<?, ?>) ((List<?>) project.runOn(Map.of("any", 1L), all)).get(0)).get("value");
  }
}
