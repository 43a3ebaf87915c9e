package dev.sluice.cli;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.node.Outage;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.project.ProjectOptions;
import dev.sluice.engine.state.Restore;
import dev.sluice.server.Host;
import dev.sluice.server.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a server or a worker running until Ctrl-C or SIGTERM, and starts it anew when need be. */
final class Hosting {
  private static final long LOOK_EVERY_MILLIS = 500;

  private final Terminal terminal;
  private final String source;
  private final Target target;
  private final Path stateFolder;

  /**
   * Finds the project.
   *
   * @param source names the process in its log
   */
  Hosting(Terminal terminal, String source, Path named) {
    Path path = terminal.find(named, Files::exists, "project or flow file");
    this.terminal = terminal;
    this.source = source;
    this.target = Target.of(path);
    this.stateFolder = ProjectChoice.writable(target.home()).resolve(Project.STATE_FOLDER);
  }

  Target target() {
    return target;
  }

  ProjectOptions options(@Nullable String profile) {
    return new ProjectOptions(profile, terminal.environment(), null, false, this::log);
  }

  /** A first start that fails ends the command. A later one is tried again if it may succeed. */
  int keepRunning(Supplier<Host> start) {
    CompletableFuture<?> stop = StopSignals.first();
    Outage outage = new Outage(this::say);
    runUntilDue(start.get(), stop);
    while (!stop.isDone()) {
      try {
        runUntilDue(start.get(), stop);
      } catch (FlowException e) {
        if (!e.isPassing()) {
          throw e;
        }
        pause(stop, outage.failed(e.getMessage()).toMillis());
      }
    }
    say(LogLevel.INFO, "Stopped.");
    return Main.DONE;
  }

  private void runUntilDue(Host host, CompletableFuture<?> stop) {
    try (host) {
      awaitUntil(stop, () -> host.isExpelled() || Restore.isUnderWay(stateFolder));
      if (host.isExpelled()) {
        say(
            LogLevel.WARN,
            "This process was silent for longer than \"failover\" allows, and others have taken over its work. It starts anew.");
      } else {
        String step = stop.isDone() ? "Stopping." : "Pausing for a restore.";
        say(LogLevel.INFO, step + " Runs under way get 30 s to end.");
      }
    } catch (FlowException unsaved) {
      if (!host.isExpelled()) {
        throw unsaved;
      }
    }
    awaitUntil(stop, () -> !Restore.isUnderWay(stateFolder));
  }

  private static void awaitUntil(CompletableFuture<?> stop, BooleanSupplier condition) {
    while (!stop.isDone() && !condition.getAsBoolean()) {
      pause(stop, LOOK_EVERY_MILLIS);
    }
  }

  private static void pause(CompletableFuture<?> stop, long millis) {
    stop.copy().completeOnTimeout(null, millis, TimeUnit.MILLISECONDS).join();
  }

  void say(LogLevel level, String text) {
    log(new LogLine(level, source, text));
  }

  private void log(LogLine line) {
    terminal.log(line, /* withTime= */ true);
  }
}
