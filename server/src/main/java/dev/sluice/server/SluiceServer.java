package dev.sluice.server;

import dev.sluice.api.ServedHost;
import dev.sluice.api.http.Routes;
import dev.sluice.engine.history.History;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.orders.Cluster;
import dev.sluice.engine.project.Deployment;
import dev.sluice.engine.project.HttpSettings;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.project.ProjectOptions;
import dev.sluice.engine.project.Settings;
import dev.sluice.engine.state.StatePlace;
import dev.sluice.server.access.Accounts;
import dev.sluice.server.access.Gate;
import dev.sluice.server.admin.AdminApi;
import dev.sluice.server.editor.Editor;
import dev.sluice.server.flows.Reloader;
import dev.sluice.server.flows.ServedFlows;
import dev.sluice.server.history.MetricsApi;
import dev.sluice.server.history.RunsApi;
import dev.sluice.server.login.LoginApi;
import dev.sluice.server.operations.ChangesApi;
import dev.sluice.server.operations.OperationsPage;
import dev.sluice.server.operations.WrittenFilesApi;
import dev.sluice.server.rest.FlowOperations;
import dev.sluice.server.rest.RestApi;
import dev.sluice.server.routes.FlowRequests;
import dev.sluice.server.routes.RouteTable;
import dev.sluice.server.routes.SocketRoutes;
import dev.sluice.server.state.StateApi;
import dev.sluice.server.web.Access;
import dev.sluice.server.web.Endpoints;
import dev.sluice.server.web.FrontDoor;
import dev.sluice.server.web.Reply;
import dev.sluice.server.web.WebServer;
import java.time.Clock;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A project whose flows listen, behind a web server. */
public final class SluiceServer extends Host {
  private int port;
  private @Nullable String oneTimePassword;

  private SluiceServer() {}

  /** Takes the project and the port, and starts the flows. Their problems are logged. */
  public static SluiceServer start(Target target, ProjectOptions options, Listening listening) {
    return start(target, options, listening, null);
  }

  /** Likewise, as one of a cluster's processes if that is given. */
  public static SluiceServer start(
      Target target,
      ProjectOptions options,
      Listening listening,
      @Nullable Function<Cluster.Member, Cluster> cluster) {
    SluiceServer server = new SluiceServer();
    server.openOrClose(() -> server.open(target, options, listening, cluster));
    return server;
  }

  /** The way in closes first, then the flows, then the way out. */
  private void open(
      Target target,
      ProjectOptions options,
      Listening listening,
      @Nullable Function<Cluster.Member, Cluster> cluster) {
    Consumer<LogLine> log = options.log();
    if (cluster == null) {
      closers.push(ProjectLock.take(target.home())::close);
    }
    WebServer web = new WebServer(listening.host(), listening.port(), listening.tls(), log);
    closers.push(web::close);
    port = web.port();

    StatePlace state = Settings.read(target.home(), options).statePlace(target.home());
    Accounts accounts = new Accounts(state, Clock.systemUTC());
    closers.push(accounts::close);
    Gate gate = new Gate(accounts.tokens(), listening.login());

    Project project = Project.open(target.home(), options);
    HttpSettings limits = project.httpSettings();
    Endpoints endpoints = new Endpoints(limits.maxBodyBytes(), gate, log);
    SocketRoutes sockets = new SocketRoutes(web.jetty(), gate);
    RouteTable routes = new RouteTable(endpoints, sockets);
    FlowRequests requests = new FlowRequests(routes, limits, gate, web.threads(), started(), log);
    closers.push(requests::close);
    closers.push(project::close);
    if (cluster == null) {
      project.serveAlone();
    } else {
      project.join(cluster, true);
    }
    project.provide(Routes.class, routes);
    project.provide(ServedHost.class, new ServedHost(listening.host()));

    Deployment deployment = project.listen();
    ServedFlows flows =
        new ServedFlows(deployment, target.home(), () -> target.files(project), log);
    Reloader reloader = new Reloader(flows, target.home(), log);
    endpoints.add("GET", "/sluice/health", Access.PUBLIC, call -> health());
    LoginApi login = new LoginApi(accounts, gate, Clock.systemUTC(), log);
    login.addTo(endpoints);
    oneTimePassword = listening.login() ? login.offerOneTimePassword() : null;
    Editor editor = new Editor(project, deployment, gate, target.adminFile());
    closers.push(editor::close);
    editor.addTo(endpoints, web);
    AdminApi.addTo(endpoints, project, deployment, flows, target.adminFile(), editor.comms());
    RestApi rest = new RestApi(endpoints);
    new FlowOperations(project).addTo(rest);
    StateApi.addTo(rest, project);
    new RunsApi(project).addTo(rest);
    new MetricsApi(project).addTo(endpoints);
    new ChangesApi(project).addTo(rest);
    new WrittenFilesApi(project.service(History.class)).addTo(rest);
    new OperationsPage().addTo(endpoints);

    startFlows(project, deployment, flows);
    web.start(new FrontDoor(listening.host(), gate, endpoints, sockets.before(requests)));
    reloader.start();
    closers.push(reloader::close);
    closers.push(web::stopAccepting);
    closers.push(endpoints::refuseNew);
    closers.push(requests::refuseNew);
  }

  private Reply health() {
    return started().isDone()
        ? Reply.json(Map.of("status", "up"))
        : Reply.json(503, Map.of("status", "starting"));
  }

  public int port() {
    return port;
  }

  /** A password for one login of the user "admin", if no admin has one. */
  public @Nullable String oneTimePassword() {
    return oneTimePassword;
  }
}
