package dev.sluice.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.node.Outcome;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Json;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.history.History;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.run.Cause;
import dev.sluice.engine.run.Launch;
import dev.sluice.nodes.control.event.EventIn;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sees one run through: shows its progress, rolls it back on Ctrl-C, and prints its result. */
final class Foreground {
  private static final Duration STATUS_EVERY = Duration.ofMillis(500);
  private static final Duration ROLLBACK_PATIENCE = Duration.ofSeconds(30);

  private final Terminal terminal;
  private final long startNanos = System.nanoTime();
  private final CompletableFuture<Launch> started = new CompletableFuture<>();
  private final CompletableFuture<Boolean> over = new CompletableFuture<>();

  private boolean printsResults = true;
  private @Nullable String failedRun;
  private String failure = "";

  // Of a hot folder. The outcome of the whole follows the last change to these.
  private int files;
  private int failures;
  private @Nullable FlowException firstFailure;

  Foreground(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Leaves standard output to the caller. */
  Foreground withoutResults() {
    printsResults = false;
    return this;
  }

  /** Returns the exit status. */
  int run(
      Project project,
      LoadedFlow flow,
      Map<String, Object> parameters,
      Message first,
      Cause cause) {
    BackgroundJobs jobs = stopOnSignal(project);
    int status =
        seeThrough(flow, () -> project.start(flow, parameters, first, this::reportFile, cause));
    jobs.await();
    return status;
  }

  /** After a failure, tells a person where to look. Scripts get the error alone. */
  void pointToHistory() {
    if (failedRun != null && terminal.isWatched()) {
      terminal.say("See \"sluice runs show " + failedRun + "\".");
    }
  }

  /** The error that the run has ended with, or empty text. */
  String failure() {
    return failure;
  }

  /** Sees just the project's jobs through. */
  void awaitJobs(Project project) {
    over.complete(true);
    stopOnSignal(project).await();
  }

  private BackgroundJobs stopOnSignal(Project project) {
    BackgroundJobs jobs = new BackgroundJobs(project, terminal);
    Runnable onSignal =
        () -> {
          stop(jobs);
          project.service(History.class).flush();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(onSignal, "sluice-stop"));
    return jobs;
  }

  private int seeThrough(LoadedFlow flow, Supplier<Launch> start) {
    try {
      Launch run = start.get();
      started.complete(run);
      Outcome outcome = await(run);
      if (outcome.error() != null) {
        if (!outcome.error().equals(firstFailure)) {
          failedRun = run.id();
          String text = outcome.error().getMessage();
          failure = text;
          terminal.sayError(
              new LogLine(LogLevel.ERROR, "sluice", text, flow.name(), run.id()), outcome.error());
        }
        if (files > 1) {
          terminal.say(
              "%s: %s of %s %s failed.".formatted(flow.name(), failures, files, unitsOf(flow)));
        }
        return Main.FAILED;
      }
      over.complete(true);
      String summary = ProgressText.summary(flow.name(), run.progress(), elapsed());
      if (outcome.result() != null) {
        print(outcome.result().payload());
      }
      terminal.say(summary);
      return Main.DONE;
    } finally {
      over.complete(true);
    }
  }

  private static String unitsOf(LoadedFlow loaded) {
    boolean takesEvents =
        loaded.flow().nodes().stream().anyMatch(node -> node.options() instanceof EventIn);
    return takesEvents ? "events" : "files";
  }

  private synchronized void reportFile(Outcome outcome) {
    FlowException error = outcome.error();
    Message result = outcome.result();
    files++;
    if (error != null) {
      failures++;
      firstFailure = Objects.requireNonNullElse(firstFailure, error);
      terminal.sayError(error.getMessage(), error);
    } else if (result != null) {
      terminal.status("");
      print(result.payload());
    }
  }

  private Outcome await(Launch run) {
    ProgressText text = new ProgressText();
    while (true) {
      Outcome outcome =
          run.outcome()
              .copy()
              .completeOnTimeout(null, STATUS_EVERY.toMillis(), TimeUnit.MILLISECONDS)
              .join();
      if (outcome != null) {
        terminal.status("");
        return outcome;
      }
      terminal.status(
          text.status(run.progress().rowsByType(), run.progress().fraction(), elapsed()));
    }
  }

  /**
   * The process ends when this returns. If the rollback hangs, the databases and the journal see to
   * it.
   */
  private void stop(BackgroundJobs jobs) {
    if (!over.isDone()) {
      var unused =
          started.thenAccept(
              run -> run.cancel("Stopped. What the run had not committed is undone."));
      over.completeOnTimeout(false, ROLLBACK_PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    }
    jobs.stop();
  }

  private void print(@Nullable Object payload) {
    if (!printsResults) {
      if (payload instanceof Rows unwanted) {
        unwanted.close();
      }
      return;
    }
    try (JsonGenerator json = Json.generator(terminal.out())) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
      Json.write(payload, json);
      json.writeRaw('\n');
    } catch (IOException e) {
      throw FlowException.io("print", "the result of the committed run", e);
    }
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }
}
