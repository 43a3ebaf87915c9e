package dev.sluice.nodes.core.sequence;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.node.NodeContext;
import java.util.Locale;

/** What all nodes that keep messages have in common: a limit, and a word when they lose any. */
final class Backlog {
  static final int MAX_MESSAGES = 5_000_000;

  /** For sequences and topics, each of which may keep its run's remains alive. */
  static final int MAX_GROUPS = 500_000;

  private Backlog() {}

  static void requireRoom(int waiting) {
    if (waiting >= MAX_MESSAGES) {
      throw new FlowException(
          messages(waiting) + " wait here already, which is the limit. Send them more slowly.");
    }
  }

  static void logDropped(NodeContext node, long count) {
    if (count > 0) {
      node.log(
          LogLevel.WARN,
          "Dropped " + messages(count) + " that waited here, as their run or flow was stopped.");
    }
  }

  static String messages(long count) {
    return number(count) + (count == 1 ? " message" : " messages");
  }

  static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
