package dev.sluice.server.editor;

import dev.sluice.api.transaction.RunFiles;
import dev.sluice.engine.log.Monitor;
import dev.sluice.engine.project.Deployment;
import dev.sluice.engine.project.Project;
import dev.sluice.server.access.Gate;
import dev.sluice.server.comms.Comms;
import dev.sluice.server.comms.EditorIds;
import dev.sluice.server.comms.LiveView;
import dev.sluice.server.web.Endpoints;
import dev.sluice.server.web.WebServer;
import java.nio.file.Path;

/** Puts together what Node-RED's editor needs besides the Admin API. */
public final class Editor implements AutoCloseable {
  private final Project project;
  private final Deployment deployment;
  private final Gate gate;
  private final EditorIds ids;
  private final Comms comms;

  /**
   * Starts to hear of the flows, so make it before they start.
   *
   * @param file the flow file that the editor deploys
   */
  public Editor(Project project, Deployment deployment, Gate gate, Path file) {
    this.project = project;
    this.deployment = deployment;
    this.gate = gate;
    ids = new EditorIds(RunFiles.display(project.home(), file));
    LiveView view = new LiveView(deployment, ids, project::hideSecrets);
    comms = new Comms(view, gate);
    project.provide(Monitor.class, view);
  }

  /** Who is told of each deploy. */
  public Comms comms() {
    return comms;
  }

  public void addTo(Endpoints endpoints, WebServer web) {
    new EditorPage().addTo(endpoints);
    new Palette(project.catalog()).addTo(endpoints);
    new SettingsApi(project, gate).addTo(endpoints);
    new Drawings(project, deployment, ids).addTo(endpoints);
    new DialogApi(project, deployment).addTo(endpoints);
    comms.addTo(endpoints, web.jetty());
  }

  @Override
  public void close() {
    comms.close();
  }
}
