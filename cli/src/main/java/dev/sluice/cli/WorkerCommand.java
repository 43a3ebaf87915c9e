package dev.sluice.cli;

import dev.sluice.api.LogLevel;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.orders.Cluster;
import dev.sluice.server.Host;
import dev.sluice.server.SluiceWorker;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "worker",
    header = "Runs flows as one process of a cluster.",
    description =
        "Takes a share of the schedules, files, jobs and ranges, and opens no port. Reloads a flow"
            + " file when it changes. Ctrl-C or SIGTERM gives runs 30 s to end, and stops.",
    footer = {"%nExample:", "  sluice worker --temporal 127.0.0.1:7233"})
final class WorkerCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(
      arity = "0..1",
      paramLabel = "PROJECT",
      description = "A project or one flow file. Without it, the project that you are in.")
  private Path target = Path.of(".");

  @Mixin private ClusterChoice cluster = new ClusterChoice();

  @Mixin private ProfileChoice profile = new ProfileChoice();

  @Mixin private LogChoice logs = new LogChoice();

  WorkerCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    logs.applyTo(terminal);
    Function<Cluster.Member, Cluster> joining = cluster.joining(terminal);
    if (joining == null) {
      throw new InvalidFlowException(
          Place.of("--temporal"),
          "A worker needs Temporal, as in --temporal 127.0.0.1:7233. On one machine, use \"sluice serve\".");
    }
    Hosting hosting = new Hosting(terminal, "worker", target);
    return hosting.keepRunning(() -> start(hosting, joining));
  }

  private Host start(Hosting hosting, Function<Cluster.Member, Cluster> joining) {
    Host worker = SluiceWorker.start(hosting.target(), hosting.options(profile.name()), joining);
    String greeting = "Working for " + hosting.target().home() + ".";
    var unused = worker.started().thenRun(() -> hosting.say(LogLevel.INFO, greeting));
    return worker;
  }
}
