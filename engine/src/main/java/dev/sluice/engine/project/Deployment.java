package dev.sluice.engine.project;

import dev.sluice.engine.document.Problem;
import dev.sluice.engine.graph.FlowFile;
import dev.sluice.engine.run.DeployType;
import dev.sluice.engine.run.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Keeps a project's flows running and listening, and replaces them as their files change. */
public final class Deployment {
  private final Engine engine;
  private final FlowFiles flows;
  private final FlowFolder folder;

  /**
   * What became of a file.
   *
   * @param started completes when its nodes have started; null if the version before goes on
   *     running
   */
  public record Result(List<Problem> problems, @Nullable CompletableFuture<?> started) {}

  Deployment(Engine engine, FlowFiles flows, FlowFolder folder) {
    this.engine = engine;
    this.flows = flows;
    this.folder = folder;
    engine.listen();
  }

  /**
   * Starts a file as it is now, as far as it can run: an unknown node type stops only its tab, and
   * a wrong option in JSON only its node. A file that is gone is stopped.
   */
  public synchronized Result deploy(Path file, DeployType type) {
    return deploy(file, type, false);
  }

  /** Like {@link #deploy}, but any problem leaves the version before running. */
  public synchronized Result deployIfSound(Path file, DeployType type) {
    return deploy(file, type, true);
  }

  private Result deploy(Path file, DeployType type, boolean onlyIfSound) {
    FlowFiles.Version version =
        Files.exists(file)
            ? flows.reread(file)
            : new FlowFiles.Version(
                new FlowFile(folder.display(file), List.of(), List.of(), List.of()), List.of());
    List<Problem> problems = flows.problemsOf(version);
    FlowFile read = version.file();
    if (read == null || (onlyIfSound && !problems.isEmpty())) {
      return new Result(problems, null);
    }
    flows.accept(file, version);
    return new Result(problems, engine.deploy(read, type));
  }

  /** Presses the button of a node. Completes with whether there is one. */
  public CompletableFuture<Boolean> press(String nodeId, Map<String, Object> body) {
    return engine.press(nodeId, body);
  }
}
