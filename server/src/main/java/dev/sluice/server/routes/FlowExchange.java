package dev.sluice.server.routes;

import dev.sluice.api.FlowException;
import dev.sluice.api.http.Head;
import dev.sluice.api.http.Header;
import dev.sluice.api.http.Route;
import dev.sluice.server.access.Gate;
import dev.sluice.server.access.User;
import dev.sluice.server.body.Body;
import dev.sluice.server.body.BodyReader;
import dev.sluice.server.body.Parameters;
import dev.sluice.server.body.Refusal;
import dev.sluice.server.web.Reply;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** One request's way to a flow. */
final class FlowExchange extends PendingAnswer {
  private final Request request;
  private final RequestFacts facts;
  private byte @Nullable [] bytes;
  private @Nullable User user;
  private volatile @Nullable Arrival arrival;
  private volatile boolean foundNothing;

  /** The request as it was handed to a flow. */
  private record Arrival(RouteTable.Match match, RequestObject object, long nanos) {}

  FlowExchange(FlowRequests requests, Request request, Response response, Callback callback) {
    super(requests, response, callback);
    this.request = request;
    this.facts = RequestFacts.of(request);
    // A quiet connection is no fault while a flow is at work, which has a time limit of its own.
    request.addIdleTimeoutListener(timeout -> false);
  }

  @Override
  public void reroute() {
    if (requests.isRefusing()) {
      turnAway();
      return;
    }
    // Asked first, as the route may open between the two looks.
    boolean started = requests.flowsStarted().isDone();
    RouteTable.Match match = requests.table().find(method(), facts.path());
    if (match == null && !started) {
      var unused = requests.flowsStarted().thenRunAsync(this::reroute, requests.threads());
    } else if (match == null) {
      sayNoRoute();
    } else if (match.route().demandsToken()) {
      checkToken(match);
    } else {
      read(match);
    }
  }

  /** The database is asked about a token once a second, and not by a thread that must not wait. */
  private void checkToken(RouteTable.Match match) {
    String token = Gate.bearer(facts.headers());
    User known = token == null ? null : requests.gate().recall(token);
    if (token == null || known != null) {
      admit(known, match);
      return;
    }
    requests
        .threads()
        .execute(
            () -> {
              try {
                admit(requests.gate().check(token), match);
              } catch (FlowException e) {
                reply(Reply.text(503, "The token cannot be checked now. Try again."));
              }
            });
  }

  private void admit(@Nullable User sender, RouteTable.Match match) {
    if (sender == null) {
      reply(Reply.of(Refusal.unauthorized()));
    } else if (!sender.role().mayCallRoute(match.route().method())) {
      reply(Reply.of(Refusal.forbidden(sender.role())));
    } else {
      user = sender;
      read(match);
    }
  }

  private void read(RouteTable.Match match) {
    if (bytes == null) {
      BodyReader.read(request, requests.maxBodyBytes(), read -> arrived(match, read), this::refuse);
    } else {
      arrived(match, bytes);
    }
  }

  private void sayNoRoute() {
    String allowed =
        method().equals("OPTIONS")
            ? String.join(",", requests.table().methodsAt(facts.path()))
            : "";
    if (allowed.isEmpty()) {
      reply(Reply.text(404, "Cannot " + method() + " " + facts.path()));
    } else {
      answer(
          new Head(200, List.of(new Header("Allow", allowed))),
          allowed.getBytes(StandardCharsets.UTF_8));
    }
  }

  private void arrived(RouteTable.Match match, byte[] body) {
    bytes = body;
    if (Body.isHeavy(body, facts.headers())) {
      requests.threads().execute(() -> deliver(match, body));
    } else {
      deliver(match, body);
    }
  }

  private void deliver(RouteTable.Match match, byte[] content) {
    try {
      arrival = new Arrival(match, parse(match, content), System.nanoTime());
      match.handler().accept(this);
    } catch (Refusal refusal) {
      refuse(refusal);
    } catch (OutOfMemoryError e) {
      refuse(Refusal.outOfMemory());
    }
  }

  private RequestObject parse(RouteTable.Match match, byte[] content) {
    Route route = match.route();
    Body body =
        content.length == 0 && route.method().equals("GET")
            ? new Body(new LinkedHashMap<String, Object>(), null)
            : Body.parse(content, facts.headers(), route.parsing(), requests.maxBodyBytes());
    return new RequestObject(
        user == null ? facts : facts.from(user),
        route,
        Parameters.decode(match.parameters()),
        body);
  }

  @Override
  public Map<String, Object> request() {
    return Objects.requireNonNull(arrival).object();
  }

  @Override
  public Map<String, Object> requestAsReceived() {
    return parse(Objects.requireNonNull(arrival).match(), Objects.requireNonNull(bytes));
  }

  @Override
  public long bodyBytes() {
    return Objects.requireNonNull(bytes).length;
  }

  @Override
  public @Nullable String header(String name) {
    return facts.headers().get(name);
  }

  @Override
  public String method() {
    return facts.method();
  }

  boolean isWaitingSince(long nanos) {
    Arrival last = arrival;
    return last != null && last.nanos() - nanos < 0;
  }

  /** The route's pattern rather than the path, which may hold a secret. */
  String routeName() {
    return method() + " " + Objects.requireNonNull(arrival).match().route().path();
  }

  @Override
  public void giveUp() {
    reply(Reply.text(500, "The flow failed. The server's log says why."));
  }

  @Override
  public void foundNothing() {
    foundNothing = true;
  }

  /** Any other request goes on waiting, as a flow may have stored it to answer later. */
  @Override
  public void leftWaiting() {
    if (foundNothing) {
      reply(Reply.NO_CONTENT);
    }
  }

  void turnAway() {
    reply(Reply.text(503, "The server is stopping."));
  }

  private void refuse(Refusal refusal) {
    reply(Reply.text(refusal.status(), refusal.reason()));
  }

  @Override
  void ended() {
    requests.ended(this);
  }

  /** What a message shows of {@code msg.res}. */
  @Override
  public String toString() {
    return "[response]";
  }
}
