package dev.sluice.cli;

import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.document.Problem;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.project.ProjectOptions;
import dev.sluice.engine.project.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    header = "Finds the mistakes in a project or a flow.",
    description =
        "Reports every problem with its file, line and remedy, and when each schedule is due. Runs nothing and connects to nothing.")
final class CheckCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(
      arity = "0..1",
      paramLabel = "PROJECT|FLOW_FILE",
      description = "What to check. Without it, the project that you are in.")
  private Path target = Path.of(".");

  @Mixin private ProfileChoice profile = new ProfileChoice();

  @Option(
      names = "--now",
      paramLabel = "TIME",
      converter = RunCommand.Time.class,
      description = "Shows the times of schedules from then on, as in 2027-03-28T00:00:00Z.")
  private @Nullable Instant now;

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Path path = terminal.find(target, Files::exists, "project or flow file");
    ProjectOptions options = terminal.projectOptions(profile.name(), now);
    try (Project project = Project.open(Project.homeOf(path), options)) {
      boolean whole = Files.isDirectory(path) || path.endsWith(Settings.FILE);
      List<Problem> problems = whole ? project.check() : project.check(path);
      if (!problems.isEmpty()) {
        throw new InvalidFlowException(problems);
      }
      List<Path> files = whole ? project.flowFiles() : List.of(path);
      project
          .warnings(files)
          .forEach(warning -> terminal.say(warning.place() + ": warning: " + warning.message()));
      int count = files.size();
      if (count == 0) {
        throw new InvalidFlowException(
            Place.of(target.toString()),
            "There are no flows here. They belong in flows/NAME.yaml or flows.json.");
      }
      files.forEach(file -> project.explain(file).forEach(terminal::say));
      terminal.say(Counts.of(count, "flow file") + ", no problems.");
    }
    return Main.DONE;
  }
}
