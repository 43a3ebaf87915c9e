package dev.sluice.server.flows;

import dev.sluice.api.Daemons;
import dev.sluice.api.FileStamp;
import dev.sluice.api.LogLevel;
import dev.sluice.engine.log.Errors;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.project.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Reloads flow files as they change. It looks rather than listens for events, which mounted folders
 * and swapped links do not send. A file must look the same twice, as it may be half written.
 */
public final class Reloader implements AutoCloseable {
  private static final Duration PERIOD = Duration.ofMillis(250);
  private static final Duration START_PATIENCE = Duration.ofSeconds(2);

  private final ServedFlows flows;
  private final Path settingsFile;
  private final Consumer<LogLine> log;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Daemons.named("sluice-reload"));
  private Map<Path, FileStamp> lastLook = Map.of();
  private FileStamp settings;
  private String lastError = "";
  private boolean closed;

  public Reloader(ServedFlows flows, Path home, Consumer<LogLine> log) {
    this.flows = flows;
    this.settingsFile = home.resolve(Settings.FILE);
    this.settings = FileStamp.of(settingsFile);
    this.log = log;
  }

  public void start() {
    var unused =
        thread.scheduleWithFixedDelay(
            this::look, PERIOD.toMillis(), PERIOD.toMillis(), TimeUnit.MILLISECONDS);
  }

  private synchronized void look() {
    if (closed) {
      return;
    }
    try {
      reloadSettled();
      noteSettings();
      lastError = "";
    } catch (RuntimeException e) {
      String error = Errors.describe(e);
      if (!error.equals(lastError)) {
        log.accept(new LogLine(LogLevel.ERROR, "reload", error));
      }
      lastError = error;
    }
  }

  private void reloadSettled() {
    Map<Path, FileStamp> changed = flows.changed();
    Map<Path, FileStamp> before = lastLook;
    lastLook = changed;
    changed.forEach(
        (file, stamp) -> {
          if (stamp.equals(before.get(file))) {
            // Waited for, so that a renamed file's routes are open again before the old ones close.
            flows
                .reload(file)
                .copy()
                .completeOnTimeout(null, START_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
          }
        });
  }

  private void noteSettings() {
    FileStamp now = FileStamp.of(settingsFile);
    if (!now.equals(settings)) {
      settings = now;
      log.accept(
          new LogLine(
              LogLevel.WARN,
              Settings.FILE,
              "The file has changed. Restart the server to apply it."));
    }
  }

  /** No file is deployed after this. */
  @Override
  public synchronized void close() {
    closed = true;
    thread.shutdown();
  }
}
