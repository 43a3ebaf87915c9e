package dev.sluice.server.flows;

import dev.sluice.api.FileStamp;
import dev.sluice.api.LogLevel;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.engine.document.Problem;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.project.Deployment;
import dev.sluice.engine.project.Draft;
import dev.sluice.engine.run.DeployType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Deploys flow files and reports their problems. It knows which state of each it has last seen. */
public final class ServedFlows {
  private final Deployment deployment;
  private final Path home;
  private final Supplier<List<Path>> files;
  private final Consumer<LogLine> log;
  private final Map<Path, FileStamp> seen = new HashMap<>();

  /** Files whose problem may lie in another, such as a flow that they call. */
  private final Set<Path> troubled = new LinkedHashSet<>();

  private final List<Runnable> deployListeners = new ArrayList<>();
  private final Map<Path, Runnable> reloadListeners = new HashMap<>();

  public ServedFlows(
      Deployment deployment, Path home, Supplier<List<Path>> files, Consumer<LogLine> log) {
    this.deployment = deployment;
    this.home = home;
    this.files = files;
    this.log = log;
  }

  public synchronized void afterEachDeploy(Runnable listener) {
    deployListeners.add(listener);
  }

  /** Has a listener told when somebody else's change of a file has been deployed. */
  public synchronized void afterReloadOf(Path file, Runnable listener) {
    reloadListeners.put(file, listener);
  }

  /** Completes when all have started, as far as they can run. */
  public synchronized CompletableFuture<?> startAll() {
    List<CompletableFuture<?>> starts = new ArrayList<>();
    for (Path file : files.get()) {
      // A flow that started earlier may have called this one, which must then not start again.
      starts.add(deploy(file, DeployType.FLOWS));
    }
    return CompletableFuture.allOf(starts.toArray(CompletableFuture[]::new));
  }

  /**
   * Changes a file and deploys it, with no reload in between or after.
   *
   * @return completes when its nodes have started
   */
  public synchronized CompletableFuture<?> change(
      Path file, Supplier<Draft> save, DeployType type) {
    Draft draft = save.get();
    seen.put(file, FileStamp.of(file));
    return started(file, deployment.deploy(draft, type));
  }

  /** Deploys a file as it is now. Completes when its nodes have started. */
  public synchronized CompletableFuture<?> deploy(Path file, DeployType type) {
    seen.put(file, FileStamp.of(file));
    return started(file, deployment.deploy(file, type));
  }

  private CompletableFuture<?> started(Path file, Deployment.Result result) {
    report(result.problems());
    troubled.remove(file);
    deployListeners.forEach(Runnable::run);
    return Objects.requireNonNullElse(result.started(), CompletableFuture.completedFuture(null));
  }

  /** The files that differ from what was last seen of them, those that are gone last. */
  synchronized Map<Path, FileStamp> changed() {
    Set<Path> all = new LinkedHashSet<>(files.get());
    all.addAll(seen.keySet());
    Map<Path, FileStamp> changed = new LinkedHashMap<>();
    for (Path file : all) {
      FileStamp now = FileStamp.of(file);
      if (!now.equals(seen.getOrDefault(file, FileStamp.MISSING))) {
        changed.put(file, now);
      }
    }
    return changed;
  }

  /** Deploys a file that somebody else has changed. Completes when its nodes have started. */
  synchronized CompletableFuture<?> reload(Path file) {
    FileStamp now = FileStamp.of(file);
    FileStamp before = Objects.requireNonNullElse(seen.put(file, now), FileStamp.MISSING);
    if (now.equals(before)) {
      return CompletableFuture.completedFuture(null);
    }
    Deployment.Result result = deployment.deployIfSound(file, DeployType.FLOWS);
    report(result.problems());
    CompletableFuture<?> started = result.started();
    if (started == null) {
      troubled.add(file);
      say(LogLevel.WARN, file, "Not loaded. What ran before goes on.");
      return CompletableFuture.completedFuture(null);
    }
    troubled.remove(file);
    if (now.equals(FileStamp.MISSING)) {
      say(LogLevel.INFO, file, "Stopped, as the file is gone.");
    } else {
      say(LogLevel.INFO, file, before.equals(FileStamp.MISSING) ? "Loaded." : "Reloaded.");
    }
    retryTroubled();
    deployListeners.forEach(Runnable::run);
    reloadListeners.getOrDefault(file, () -> {}).run();
    return started;
  }

  private void retryTroubled() {
    for (Path file : List.copyOf(troubled)) {
      if (FileStamp.of(file).equals(seen.get(file))
          && deployment.deployIfSound(file, DeployType.FLOWS).started() != null) {
        troubled.remove(file);
        say(LogLevel.INFO, file, "Reloaded.");
      }
    }
  }

  private void report(List<Problem> problems) {
    problems.forEach(
        problem ->
            log.accept(new LogLine(LogLevel.ERROR, problem.place().toString(), problem.message())));
  }

  private void say(LogLevel level, Path file, String text) {
    log.accept(new LogLine(level, RunFiles.display(home, file), text));
  }
}
