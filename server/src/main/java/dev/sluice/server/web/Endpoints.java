package dev.sluice.server.web;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.http.Route;
import dev.sluice.api.http.RoutePattern;
import dev.sluice.engine.log.Errors;
import dev.sluice.engine.log.LogLine;
import dev.sluice.server.access.Gate;
import dev.sluice.server.access.User;
import dev.sluice.server.body.Body;
import dev.sluice.server.body.BodyReader;
import dev.sluice.server.body.Parameters;
import dev.sluice.server.body.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Sluice's own routes. They demand a login unless they say otherwise. Each runs on a thread of the
 * server's pool, where it may block.
 */
public final class Endpoints {
  private static final String RESERVED = "sluice";

  /** Strangers must not fill the memory. */
  private static final int MAX_PUBLIC_BODY_BYTES = 16 * 1024;

  /** By the first part of their paths, so that a flow's request passes them with one look. */
  private final Map<String, List<Entry>> entries = new HashMap<>();

  private final int maxBodyBytes;
  private final Gate gate;
  private final Consumer<LogLine> log;
  private volatile boolean refusing;

  /** Answers a request, or throws a {@link Refusal}. */
  public interface Endpoint {
    Answer handle(Call call);
  }

  /** Makes the handler of a request, from the parameters in its path. */
  private interface Handlers {
    Request.Handler with(Map<String, String> parameters);
  }

  private record Entry(String method, RoutePattern path, Handlers handlers) {}

  public Endpoints(int maxBodyBytes, Gate gate, Consumer<LogLine> log) {
    this.maxBodyBytes = maxBodyBytes;
    this.gate = gate;
    this.log = log;
  }

  /** Adds an endpoint for admins, or if it is a GET for read-only users too. */
  public void add(String method, String path, Endpoint endpoint) {
    add(method, path, Access.usualFor(method), endpoint);
  }

  /** Adds an endpoint, before the server starts. The first that matches is taken. */
  public void add(String method, String path, Access access, Endpoint endpoint) {
    enter(method, path, parameters -> new Invocation(access, endpoint, parameters));
  }

  /** Adds a handler that sees to login by itself, such as a websocket's. It must not wait. */
  public void addRaw(String method, String path, Request.Handler handler) {
    enter(method, path, parameters -> handler);
  }

  private void enter(String method, String path, Handlers handlers) {
    String first = firstPartOf(path);
    if (!first.matches("[\\w.-]*")) {
      throw new IllegalArgumentException("The first part of " + path + " must be spelt out.");
    }
    entries
        .computeIfAbsent(first, part -> new ArrayList<>())
        .add(new Entry(method, RoutePattern.of(path), handlers));
  }

  private static String firstPartOf(String path) {
    int start = path.startsWith("/") ? 1 : 0;
    int end = path.indexOf('/', start);
    return path.substring(start, end < 0 ? path.length() : end).toLowerCase(Locale.ROOT);
  }

  /** Answers 503 from now on, as the server is stopping. */
  public void refuseNew() {
    refusing = true;
  }

  /** Whether a request can never reach a flow. */
  public boolean takes(String method, String path) {
    return find(method, path) != null;
  }

  Request.@Nullable Handler find(String method, String path) {
    String wanted = method.equals("HEAD") ? "GET" : method;
    String first = firstPartOf(path);
    for (Entry entry : entries.getOrDefault(first, List.of())) {
      Map<String, String> parameters =
          entry.method().equals(wanted) ? entry.path().match(path) : null;
      if (parameters != null) {
        return entry.handlers().with(parameters);
      }
    }
    if (first.equals(RESERVED)) {
      Reply none = Reply.of(Refusal.notFound("Cannot " + method + " " + path));
      return new Invocation(Access.READ, call -> none, Map.of());
    }
    return null;
  }

  /** One request to an endpoint. Its body is read only once its sender is known. */
  private final class Invocation implements Request.Handler {
    private final Access access;
    private final Endpoint endpoint;
    private final Map<String, String> parameters;
    private final int limit;

    Invocation(Access access, Endpoint endpoint, Map<String, String> parameters) {
      this.access = access;
      this.endpoint = endpoint;
      this.parameters = parameters;
      this.limit = access == Access.PUBLIC ? MAX_PUBLIC_BODY_BYTES : maxBodyBytes;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
      Errand errand = new Errand(request, response, callback);
      errand.inPool(() -> read(errand, admit(request)));
      return true;
    }

    private void read(Errand errand, @Nullable User user) {
      // An endpoint may take its time, but a body that stalls fails all the same.
      errand.request.addIdleTimeoutListener(timeout -> false);
      BodyReader.read(
          errand.request,
          limit,
          bytes -> errand.inPool(() -> errand.send(reply(errand.request, user, bytes))),
          refusal -> errand.send(Reply.of(refusal)));
    }

    private @Nullable User admit(Request request) {
      if (!gate.demandsLogin()) {
        return User.LOCAL;
      }
      if (access == Access.PUBLIC) {
        return null;
      }
      String token = Gate.bearer(request.getHeaders());
      User user = token == null ? null : holderOf(token);
      if (user == null) {
        throw Refusal.unauthorized();
      }
      if (!access.admits(user.role())) {
        throw Refusal.forbidden(user.role());
      }
      return user;
    }

    private Answer reply(Request request, @Nullable User user, byte[] bytes) {
      Body body = Body.parse(bytes, request.getHeaders(), Route.Parsing.BY_TYPE, limit);
      return endpoint.handle(new Call(request, Parameters.decode(parameters), body.value(), user));
    }
  }

  /** The work for one request. */
  private final class Errand {
    private final Request request;
    private final Response response;
    private final Callback callback;

    Errand(Request request, Response response, Callback callback) {
      this.request = request;
      this.response = response;
      this.callback = callback;
    }

    void send(Answer answer) {
      answer.send(response, callback);
    }

    /** Does work where it may wait, and answers for it if it fails. */
    void inPool(Runnable work) {
      request.getContext().execute(() -> attempt(work));
    }

    private void attempt(Runnable work) {
      try {
        if (refusing) {
          throw new Refusal(503, "stopping", "The server is stopping.");
        }
        work.run();
      } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
        Reply reply = e instanceof Refusal refusal ? Reply.of(refusal) : report(request, e);
        if (response.isCommitted()) {
          callback.failed(e);
        } else {
          send(reply);
        }
      }
    }
  }

  /** The reason is for the log alone, as the caller may be anybody. */
  private @Nullable User holderOf(String token) {
    try {
      return gate.check(token);
    } catch (FlowException e) {
      log.accept(new LogLine(LogLevel.ERROR, "login", String.valueOf(e.getMessage())));
      throw new Refusal(503, "unavailable", "Tokens cannot be checked just now. Try again.");
    }
  }

  private Reply report(Request request, Throwable error) {
    String reason = Errors.describe(error);
    log.accept(
        new LogLine(
            LogLevel.ERROR, request.getMethod() + " " + request.getHttpURI().getPath(), reason));
    return Reply.of(new Refusal(500, "unexpected_error", reason));
  }
}
