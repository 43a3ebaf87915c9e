package dev.sluice.cli;

import dev.sluice.api.value.Json;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.state.EventStore;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "events",
    header = "Shows the queues of events, and deals with those that were set aside.",
    description = "They are printed as lines of JSON. It is safe while a server runs.",
    footer = {"%nExample:", "  sluice state events retry order-placed"})
final class EventsCommand {

  private static final int MOST_SHOWN = 100;
  private static final String ID = "Only the one with this id.";

  private final Terminal terminal;

  EventsCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Command(header = "Counts the events of each name.")
  void list(@Mixin ProjectChoice where) {
    List<EventStore.Size> sizes = withEvents(where, EventStore::sizes);
    if (sizes.isEmpty()) {
      terminal.say("No events are stored.");
    }
    for (EventStore.Size size : sizes) {
      Map<String, Object> line = new LinkedHashMap<>();
      line.put("event", size.name());
      line.put("waiting", size.waiting());
      line.put("setAside", size.aside());
      terminal.print(Json.write(line));
    }
  }

  @Command(
      header =
          "Prints the first " + MOST_SHOWN + " events of a name, those that were set aside first.")
  void show(@Parameters(paramLabel = "EVENT") String name, @Mixin ProjectChoice where) {
    List<EventStore.Entry> entries = withEvents(where, events -> events.entries(name, MOST_SHOWN));
    if (entries.isEmpty()) {
      terminal.say("No events \"" + name + "\" are stored.");
    }
    for (EventStore.Entry entry : entries) {
      Map<String, @Nullable Object> line = new LinkedHashMap<>();
      line.put("id", entry.id());
      line.put("setAside", entry.aside());
      line.put("failures", (long) entry.failures());
      line.put("error", entry.reason());
      line.put("body", entry.body());
      terminal.print(Json.write(line));
    }
  }

  @Command(header = "Puts the events that were set aside at the end of their queue.")
  int retry(
      @Parameters(paramLabel = "EVENT") String name,
      @Option(names = "--id", paramLabel = "ID", description = ID) @Nullable Long id,
      @Mixin ProjectChoice where) {
    return report("Queued", withEvents(where, events -> events.retry(name, id)));
  }

  @Command(header = "Deletes the events that were set aside.")
  int discard(
      @Parameters(paramLabel = "EVENT") String name,
      @Option(names = "--id", paramLabel = "ID", description = ID) @Nullable Long id,
      @Mixin ProjectChoice where) {
    return report("Deleted", withEvents(where, events -> events.discard(name, id)));
  }

  private int report(String verb, int count) {
    if (count == 0) {
      terminal.say("No such event was set aside. \"sluice state events list\" counts them.");
      return Main.FAILED;
    }
    terminal.say(verb + " " + Counts.of(count, "event") + ".");
    return Main.DONE;
  }

  private <T> T withEvents(ProjectChoice where, Function<EventStore, T> work) {
    try (Project project = where.open(terminal)) {
      return work.apply(project.service(Bookkeeper.class).events());
    }
  }
}
