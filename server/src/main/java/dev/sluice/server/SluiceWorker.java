package dev.sluice.server;

import dev.sluice.engine.orders.Cluster;
import dev.sluice.engine.project.Deployment;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.project.ProjectOptions;
import dev.sluice.server.flows.Reloader;
import dev.sluice.server.flows.ServedFlows;
import java.util.function.Function;

/** A process of a cluster that runs flows, and opens no port. */
public final class SluiceWorker extends Host {
  private SluiceWorker() {}

  /** Joins the cluster, and starts the flows. */
  public static SluiceWorker start(
      Target target, ProjectOptions options, Function<Cluster.Member, Cluster> cluster) {
    SluiceWorker worker = new SluiceWorker();
    worker.openOrClose(() -> worker.open(target, options, cluster));
    return worker;
  }

  private void open(
      Target target, ProjectOptions options, Function<Cluster.Member, Cluster> cluster) {
    Project project = Project.open(target.home(), options);
    closers.push(project::close);
    project.join(cluster, false);
    Deployment deployment = project.listen();
    ServedFlows flows =
        new ServedFlows(deployment, target.home(), () -> target.files(project), options.log());
    startFlows(project, deployment, flows);
    Reloader reloader = new Reloader(flows, target.home(), options.log());
    reloader.start();
    closers.push(reloader::close);
  }
}
