package dev.sluice.engine.run;

/** One delivery's claim on room for many messages. */
final class Room {
  private final RunScope scope;
  private final LiveNode node;
  private final Senders.Sender sender;
  private boolean holdsNodeTurn;
  private boolean left;

  Room(RunScope scope, LiveNode node) {
    this.scope = scope;
    this.node = node;
    this.sender = scope.traffic().joinSenders(node);
  }

  /**
   * Waits for the first time. Runs take turns too, so that their parts keep their order, but only
   * those that hold nothing that the run ahead could be waiting for.
   */
  void awaitFirst(Runnable send) {
    if (!scope.mayLetGo()) {
      scope.traffic().whenRoom(sender, true, send);
      return;
    }
    Runnable inTurn =
        () -> {
          holdsNodeTurn = true;
          send.run();
        };
    scope.traffic().whenRoom(sender, true, () -> takeNodeTurn(inTurn));
  }

  private void takeNodeTurn(Runnable then) {
    boolean mustWait = node.sendingTurn().isTaken();
    Runnable unlessLeft = () -> (left ? (Runnable) node.sendingTurn()::release : then).run();
    // A queued callback keeps a long line from becoming a deep stack.
    node.sendingTurn().take(mustWait ? () -> scope.executor().execute(unlessLeft) : then);
  }

  void awaitAgain(Runnable send) {
    scope.traffic().whenRoom(sender, false, send);
  }

  void leave() {
    left = true;
    sender.leave();
    if (holdsNodeTurn) {
      node.sendingTurn().release();
    }
    scope.traffic().reviewIfDue();
  }
}
