package dev.sluice.engine.run;

import dev.sluice.engine.orders.Order;
import dev.sluice.engine.orders.Task;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The service that copies ranges in this process, whoever has ordered them. */
public final class RangeWorker {
  /** A range keeps about one core busy, and holds two of a server's pooled connections. */
  public static final int AT_ONCE =
      Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors()));

  private final Engine engine;
  private final Semaphore room = new Semaphore(AT_ONCE, true);
  private final Map<String, Host> hosts = new ConcurrentHashMap<>();

  /**
   * A run of this process that waits for the ranges of a copy. Those that are copied here use its
   * version of the flow, and are one with it in the history.
   *
   * @param ranges those that have begun here
   */
  record Host(Run run, LiveNode source, Set<Integer> ranges) {}

  public RangeWorker(Engine engine) {
    this.engine = engine;
  }

  /** Performs an order of the kind {@link Order.Kind#RANGE}. The answer has its counts. */
  public Task perform(Order order) {
    RangeTicket ticket = RangeTicket.of(order);
    RangeRun range = new RangeRun(engine, order, hosts.get(ticket.copy()));
    CompletableFuture<Map<String, Object>> answer = new CompletableFuture<>();
    engine.workers().execute(() -> copyInTurn(range, answer));
    return new Task(answer, range::stop);
  }

  private void copyInTurn(RangeRun range, CompletableFuture<Map<String, Object>> answer) {
    try {
      awaitRoom(range);
      try {
        answer.complete(new LinkedHashMap<>(range.copy()));
      } finally {
        room.release();
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      answer.completeExceptionally(e);
    }
  }

  private void awaitRoom(RangeRun range) throws InterruptedException {
    while (!room.tryAcquire(100, TimeUnit.MILLISECONDS)) {
      range.throwIfStopped();
    }
  }

  void host(String copy, Host host) {
    hosts.put(copy, host);
  }

  void unhost(String copy) {
    hosts.remove(copy);
  }

  boolean isHosting(String copy) {
    return hosts.containsKey(copy);
  }
}
