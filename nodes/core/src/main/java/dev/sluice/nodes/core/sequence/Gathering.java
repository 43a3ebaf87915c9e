package dev.sluice.nodes.core.sequence;

import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;

/** A started node that gathers messages into groups. */
abstract class Gathering<G extends Groups.Group> implements Receiver {
  final NodeContext node;
  final Groups<G> groups;

  Gathering(NodeContext node) {
    this.node = node;
    this.groups = new Groups<>(node);
  }

  /** Unread rows cannot outlast their run, as a gathered message may. */
  @Override
  public boolean needsArray() {
    return true;
  }

  @Override
  public void stop(boolean removed) {
    groups.stop();
  }
}
