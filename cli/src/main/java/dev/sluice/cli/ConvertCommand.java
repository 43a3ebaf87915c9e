package dev.sluice.cli;

import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.engine.convert.JsonText;
import dev.sluice.engine.convert.JsonToYaml;
import dev.sluice.engine.convert.YamlToJson;
import dev.sluice.engine.credentials.CredentialStore;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.graph.Credentials;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowSource;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.project.ProjectOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "convert",
    header = "Turns a YAML flow into Node-RED's JSON, or a tab of that into YAML.",
    description =
        "The file itself stays as it is. Remove it once its flow lives elsewhere, or the flow runs twice.",
    footer = {
      "%nExamples:",
      "  sluice convert flows/load.yaml --out load.json",
      "  sluice convert flows.json --flow \"Print letters\""
    })
final class ConvertCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "FLOW_FILE", description = "A flow in either notation.")
  private Path file = Path.of("");

  @Option(
      names = "--flow",
      paramLabel = "NAME",
      description = "Which tab, if a JSON file has several.")
  private @Nullable String tab;

  @Option(
      names = {"-o", "--out"},
      paramLabel = "FILE",
      description = "Takes the result, instead of standard output. It must not exist.")
  private @Nullable Path out;

  ConvertCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Path path = terminal.find(file, Files::isRegularFile, "flow file");
    ProjectOptions options = terminal.projectOptions(null, null);
    try (Project project = Project.open(Project.homeOf(path), options)) {
      FlowSource source = project.source(path);
      deliver(source.isJson() ? toYaml(source, project) : toJson(source, project));
    }
    return Main.DONE;
  }

  private static String toJson(FlowSource source, Project project) {
    requireSound(source.file().flows().get(0));
    return new String(JsonText.of(YamlToJson.of(source, project.catalog())), StandardCharsets.UTF_8)
        + "\n";
  }

  private String toYaml(FlowSource source, Project project) {
    Flow flow = choose(source.file().flows());
    requireSound(flow);
    Credentials credentials =
        project.service(CredentialStore.class).read(source.path(), terminal::say);
    JsonToYaml.Converted converted = JsonToYaml.of(source, flow, project.catalog(), credentials);
    if (!converted.variables().isEmpty()) {
      terminal.say(
          "Passwords are left out. Set them in the environment: "
              + String.join(", ", converted.variables())
              + ".");
    }
    return converted.text();
  }

  /** What cannot be read would be lost. */
  private static void requireSound(Flow flow) {
    if (!flow.problems().isEmpty()) {
      throw new InvalidFlowException(flow.problems());
    }
  }

  private Flow choose(List<Flow> flows) {
    List<Flow> chosen =
        flows.stream().filter(flow -> tab == null || flow.name().equals(tab)).toList();
    if (chosen.size() == 1) {
      return chosen.get(0);
    }
    List<String> names = flows.stream().map(Flow::name).toList();
    throw new InvalidFlowException(
        Place.of(file.toString()),
        names.isEmpty()
            ? "The file has no flow that is enabled."
            : "A YAML file holds one flow. Say which, with --flow."
                + Suggestions.forName(Objects.requireNonNullElse(tab, ""), names));
  }

  private void deliver(String text) {
    try {
      if (out == null) {
        terminal.out().write(text.getBytes(StandardCharsets.UTF_8));
      } else {
        Path target = terminal.folder().resolve(out);
        Files.createDirectories(target.getParent());
        Files.writeString(target, text, StandardOpenOption.CREATE_NEW);
        terminal.say("Wrote " + out + ".");
      }
    } catch (FileAlreadyExistsException e) {
      throw new InvalidFlowException(
          Place.of(String.valueOf(out)), "The file exists. Remove it, or name another.");
    } catch (IOException e) {
      throw FlowException.io("write", out == null ? "the result" : out.toString(), e);
    }
  }
}
