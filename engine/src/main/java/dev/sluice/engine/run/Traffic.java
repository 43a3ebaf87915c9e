package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Counts what is under way in a scope, and tells apart what is moving from what waits for other
 * messages or for room. Confined to the scope's serial executor.
 */
final class Traffic {
  /** With this many messages moving, senders that can wait do. */
  private static final int FULL = 1024;

  private final RunScope scope;
  private int underWay;
  private int gathered;
  private int waitingForRoom;
  private boolean reviewDue;
  private @Nullable Map<LiveNode, Integer> gatherers;

  /** By node, in the order in which they began to wait. */
  private @Nullable Map<LiveNode, Deque<Runnable>> senders;

  Traffic(RunScope scope) {
    this.scope = scope;
  }

  void retain() {
    underWay++;
  }

  void release() {
    if (--underWay == 0) {
      scope.finish();
    } else {
      reviewIfDue();
    }
  }

  /** Notes that a message under way waits at a node for others. */
  void gather(LiveNode node) {
    if (gatherers == null) {
      gatherers = new LinkedHashMap<>();
    }
    gatherers.merge(node, 1, Integer::sum);
    gathered++;
    reviewIfDue();
  }

  void ungather(LiveNode node) {
    if (gatherers != null && gatherers.containsKey(node)) {
      gatherers.compute(node, (unused, count) -> count == 1 ? null : count - 1);
      gathered--;
    }
  }

  /**
   * Calls back when there is room. One that has been served before goes ahead of the node's others.
   */
  void whenRoom(LiveNode node, boolean servedBefore, Runnable send) {
    if (!servedBefore && moving() < FULL && (senders == null || !senders.containsKey(node))) {
      send.run();
      return;
    }
    if (senders == null) {
      senders = new LinkedHashMap<>();
    }
    Deque<Runnable> queue = senders.computeIfAbsent(node, unused -> new ArrayDeque<>());
    if (servedBefore) {
      queue.addFirst(send);
    } else {
      queue.addLast(send);
    }
    waitingForRoom++;
    reviewIfDue();
  }

  private int moving() {
    return underWay - gathered - waitingForRoom;
  }

  /** The review is queued, as the node at work may be about to change the counts. */
  private void reviewIfDue() {
    boolean due = waitingForRoom > 0 ? moving() < FULL : gathered > 0 && moving() == 0;
    if (due && !reviewDue) {
      reviewDue = true;
      scope.executor().execute(this::review);
    }
  }

  private void review() {
    reviewDue = false;
    if (waitingForRoom > 0 && moving() < FULL) {
      serveSender();
      reviewIfDue();
    } else if (gathered > 0 && underWay == gathered) {
      reviewGatherers();
    }
  }

  /**
   * The node that began to wait last is furthest downstream, so serving it first keeps the pile
   * small.
   */
  private void serveSender() {
    Map<LiveNode, Deque<Runnable>> waiting = Objects.requireNonNull(senders);
    List<LiveNode> nodes = List.copyOf(waiting.keySet());
    LiveNode last = nodes.get(nodes.size() - 1);
    Deque<Runnable> queue = Objects.requireNonNull(waiting.get(last));
    waitingForRoom--;
    queue.remove().run();
    if (queue.isEmpty()) {
      waiting.remove(last);
    }
  }

  /** Nothing moves, so no more messages will come from this scope. */
  private void reviewGatherers() {
    List<LiveNode> nodes = List.copyOf(Objects.requireNonNull(gatherers).keySet());
    if (!scope.mayLetGo() && !scope.isDoomed()) {
      for (LiveNode node : nodes) {
        if (node.noMoreMessages()) {
          return;
        }
      }
      scope.fail(nodes.get(0).blame(new FlowException(starvation())));
    }
    gatherers = null;
    gathered = 0;
    underWay = 0;
    scope.finish();
  }

  private String starvation() {
    String count = gathered == 1 ? "1 message waits" : gathered + " messages wait";
    if (scope.run().isListening() && scope.parent() == null) {
      return count
          + " here for another run, while this one has uncommitted writes. Put a commit step before this node.";
    }
    return count
        + " here for others that will never come. Let all parts reach this node, or give it a timeout.";
  }
}
