package dev.sluice.server.routes;

import dev.sluice.api.Daemons;
import dev.sluice.api.LogLevel;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.project.HttpSettings;
import dev.sluice.server.access.Gate;
import dev.sluice.server.web.Reply;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** The requests that are on their way to flows, or wait for their answers. */
public final class FlowRequests implements Request.Handler, AutoCloseable {
  private static final Duration LAST_WRITES = Duration.ofSeconds(10);
  private static final Duration LONGEST_TICK = Duration.ofSeconds(1);

  private final RouteTable table;
  private final HttpSettings limits;
  private final Gate gate;
  private final Executor threads;
  private final Consumer<LogLine> log;
  private final CompletableFuture<?> flowsStarted;
  private final Set<FlowExchange> open = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<Boolean> allSent = new CompletableFuture<>();
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(Daemons.named("sluice-http-clock"));
  private volatile boolean refusing;

  /**
   * Starts the clock that ends overdue requests.
   *
   * @param flowsStarted until then, a request waits rather than find no route
   */
  public FlowRequests(
      RouteTable table,
      HttpSettings limits,
      Gate gate,
      Executor threads,
      CompletableFuture<?> flowsStarted,
      Consumer<LogLine> log) {
    this.table = table;
    this.limits = limits;
    this.gate = gate;
    this.threads = threads;
    this.flowsStarted = flowsStarted;
    this.log = log;
    // One look at all requests now and then is cheaper than a timer for each.
    long tick = Math.min(LONGEST_TICK.toMillis(), limits.timeout().toMillis());
    var unused = clock.scheduleWithFixedDelay(this::endOverdue, tick, tick, TimeUnit.MILLISECONDS);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    FlowExchange exchange = new FlowExchange(this, request, response, callback);
    open.add(exchange);
    exchange.reroute();
    return true;
  }

  private void endOverdue() {
    long cutOff = System.nanoTime() - limits.timeout().toNanos();
    for (FlowExchange exchange : open) {
      if (exchange.isWaitingSince(cutOff)
          && exchange.reply(Reply.text(504, "The flow gave no answer in time."))) {
        String remedy =
            "No answer came in time, so the client got a 504. Let every branch end in an http response node, or raise http.timeout in sluice.yaml.";
        log.accept(new LogLine(LogLevel.WARN, exchange.routeName(), remedy));
      }
    }
  }

  /** Lets no more requests reach a flow. */
  public void refuseNew() {
    refusing = true;
  }

  /** Turns away those that no flow has answered, and waits for the answers still being sent. */
  @Override
  public void close() {
    refusing = true;
    clock.shutdownNow();
    open.forEach(FlowExchange::turnAway);
    if (!open.isEmpty()) {
      allSent.completeOnTimeout(false, LAST_WRITES.toSeconds(), TimeUnit.SECONDS).join();
    }
  }

  void ended(FlowExchange exchange) {
    open.remove(exchange);
    if (refusing && clock.isShutdown() && open.isEmpty()) {
      allSent.complete(true);
    }
  }

  boolean isRefusing() {
    return refusing;
  }

  RouteTable table() {
    return table;
  }

  int maxBodyBytes() {
    return limits.maxBodyBytes();
  }

  Gate gate() {
    return gate;
  }

  Executor threads() {
    return threads;
  }

  CompletableFuture<?> flowsStarted() {
    return flowsStarted;
  }
}
