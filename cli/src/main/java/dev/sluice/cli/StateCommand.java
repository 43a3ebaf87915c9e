package dev.sluice.cli;

import dev.sluice.api.Suggestions;
import dev.sluice.api.text.Ellipsis;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.positions.ShownPosition;
import dev.sluice.engine.positions.StoredPositions;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.project.StateMove;
import dev.sluice.engine.state.Mark;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "state",
    header = "Shows and changes where flows stand.",
    description =
        "Watermarks, the times of last runs, documents and events. All but migrate is safe while a server runs.",
    footer = {
      "%nExamples:",
      "  sluice state list",
      "  sluice state set export/new 2027-01-31",
      "  sluice state reset export --for acme"
    })
final class StateCommand {

  private static final String NAME = "An id from the list, a flow, or FLOW/STEP.";
  private static final int READS_SHOWN = 60;
  private static final String ALL = "Changes all positions that match, if there are several.";

  private final Terminal terminal;

  StateCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Which project, and which of its positions. */
  static final class Choice {
    @Option(
        names = "--kind",
        paramLabel = "KIND",
        description = "Only those of a kind, such as watermark.")
    private @Nullable String kind;

    @Option(
        names = "--for",
        paramLabel = "VALUE",
        description = "Only those for a value that is bound in the SQL.")
    private List<String> values = new ArrayList<>();

    @Mixin private ProjectChoice project = new ProjectChoice();

    private boolean admits(ShownPosition position) {
      return (kind == null || kind.equals(position.mark().owner().kind()))
          && values.stream().allMatch(position.mark()::isFor);
    }
  }

  @Command(header = "Lists the stored positions.")
  void list(
      @Parameters(arity = "0..1", paramLabel = "NAME", description = NAME) @Nullable String name,
      @Mixin Choice choice) {
    try (Project project = choice.project.open(terminal)) {
      List<ShownPosition> found = find(project, name, choice);
      if (found.isEmpty()) {
        terminal.say("No positions are stored.");
      } else {
        terminal.print(table(found));
      }
    }
  }

  @Command(header = "Prints positions in full, each as a line of JSON.")
  void show(
      @Parameters(paramLabel = "NAME", description = NAME) String name, @Mixin Choice choice) {
    try (Project project = choice.project.open(terminal)) {
      find(project, name, choice)
          .forEach(position -> terminal.print(Json.write(position.details())));
    }
  }

  @Command(header = "Moves a position. Everything up to the value then counts as done.")
  void set(
      @Parameters(paramLabel = "NAME", description = NAME) String name,
      @Parameters(
              paramLabel = "VALUE",
              description = "A number, or a time such as 2027-01-31T06:00:00Z.")
          String text,
      @Option(names = "--all", description = ALL) boolean all,
      @Mixin Choice choice) {
    change(name, all, choice, (position, clock) -> position.parse(text, clock));
  }

  @Command(header = "Forgets a position, so that its step starts as at first.")
  void reset(
      @Parameters(paramLabel = "NAME", description = NAME) String name,
      @Option(names = "--all", description = ALL) boolean all,
      @Mixin Choice choice) {
    change(name, all, choice, (position, clock) -> null);
  }

  @Command(
      header = "Moves all state to where sluice.yaml now says.",
      description =
          "First add \"state: NAME\" to move it to PostgreSQL, or remove that to bring it back to .sluice. No process may be running the project.")
  void migrate(
      @Option(
              names = "--from",
              paramLabel = "CONNECTION",
              description = "Where it is now, if this folder has not worked with it.")
          @Nullable String connection,
      @Option(names = "--from-schema", paramLabel = "NAME", description = "Likewise, its schema.")
          @Nullable String schema,
      @Option(names = "--replace", description = "Replaces state that the target holds already.")
          boolean replace,
      @Mixin ProjectChoice project) {
    Path home = ProjectChoice.writable(project.home(terminal));
    StateMove.Moved moved =
        new StateMove(home, project.options(terminal)).run(connection, schema, replace);
    terminal.say("All of " + moved.from() + " is now " + moved.to() + ".");
    moved
        .leftOver()
        .ifPresent(
            folder ->
                terminal.say(
                    "What is no longer in use is in " + folder + ". Remove it when all is well."));
  }

  private void change(
      String name,
      boolean all,
      Choice choice,
      BiFunction<ShownPosition, Clock, @Nullable Object> newValue) {
    try (Project project = choice.project.open(terminal)) {
      List<ShownPosition> found = find(project, name, choice);
      if (found.size() > 1 && !all) {
        throw new InvalidFlowException(
            Place.of(name),
            "Several positions match. Name one by its id, or add --all.\n" + table(found));
      }
      // All values are checked before any is stored.
      List<@Nullable Object> values =
          found.stream().map(position -> newValue.apply(position, project.clock())).toList();
      for (int i = 0; i < found.size(); i++) {
        store(project, found.get(i), values.get(i));
      }
    }
  }

  private void store(Project project, ShownPosition position, @Nullable Object value) {
    positions(project)
        .change(position.mark(), value, () -> terminal.status("Waiting for a run to end."));
    String outcome = value == null ? "is reset" : "is now " + Values.text(value);
    terminal.say("%s %s. It was %s.".formatted(position.title(), outcome, position.valueText()));
  }

  private static StoredPositions positions(Project project) {
    return new StoredPositions(project.service(Bookkeeper.class));
  }

  /** With a name, at least one. */
  private static List<ShownPosition> find(Project project, @Nullable String name, Choice choice) {
    List<ShownPosition> all = positions(project).all().stream().map(ShownPosition::new).toList();
    List<ShownPosition> named =
        all.stream().filter(position -> name == null || position.names().contains(name)).toList();
    List<ShownPosition> found = named.stream().filter(choice::admits).toList();
    if (name == null || !found.isEmpty()) {
      return found;
    }
    List<String> flows =
        all.stream().map(position -> position.mark().owner().flow()).distinct().toList();
    String problem =
        named.isEmpty()
            ? "No position is stored under this name. A step has one after its first successful run."
                + Suggestions.forName(name, flows)
            : "None of its positions matches --kind and --for.";
    throw new InvalidFlowException(Place.of(name), problem);
  }

  private static String table(List<ShownPosition> positions) {
    return TextTable.of(
        List.of("ID", "FLOW", "STEP", "KIND", "VALUE", "READS"),
        positions.stream().map(StateCommand::cells).toList());
  }

  private static List<String> cells(ShownPosition position) {
    Mark.Owner owner = position.mark().owner();
    String reads = owner.reads();
    String brief = Ellipsis.after(READS_SHOWN, reads, "...");
    return List.of(
        position.id(), owner.flow(), position.step(), owner.kind(), position.valueText(), brief);
  }
}
