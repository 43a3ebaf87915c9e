package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.rows.StreamedText;
import dev.sluice.engine.rows.SharedRows;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message on its way to a node, and then that node's handle on the run. */
final class Envelope extends StepWaits implements Runnable {
  private boolean isTallied;

  /** Holds the scope open until it is ended. */
  Envelope(RunScope scope, LiveNode node, @Nullable Message message) {
    super(scope, node, message);
    scope.traffic().retain();
  }

  @Override
  public void run() {
    Message delivered = Objects.requireNonNull(message);
    if (scope.isCancelled()) {
      drop();
      return;
    }
    NodeGauges gauges = node.gauges();
    gauges.handling = this;
    isTallied = gauges.arrived(scope.run().trace());
    try {
      if (delivered.payload() instanceof SharedRows rows && mustBeWhole(rows)) {
        blocking(
            () -> whole(rows), whole -> node.receiver().receive(delivered.setPayload(whole), this));
      } else {
        node.receiver().receive(delivered, this);
      }
    } catch (RuntimeException | Error e) {
      failWith(e);
    }
    gauges.handling = null;
  }

  private boolean mustBeWhole(Rows rows) {
    return rows.isText() ? !node.receiver().takesStreamedText() : node.receiver().needsArray();
  }

  private static Object whole(Rows rows) {
    try (rows) {
      return rows.isText() ? StreamedText.whole(rows) : rows.toList();
    }
  }

  @Override
  public void send(int output, Message sent) {
    if (scope.run().takeSource(node)) {
      Tracing.firstSent(scope.run(), node, output, sent, /* wasReceived= */ message != null);
    }
    List<LiveNode> recipients = node.wiredTo(output);
    if (!recipients.isEmpty() || node.isOpen(output)) {
      send(recipients, sent);
    }
  }

  @Override
  public void sendTo(String nodeId, Message sent) {
    send(node.file().node(nodeId), sent);
  }

  private void send(List<LiveNode> recipients, Message sent) {
    if (isInRun()) {
      node.parked().sentIn(scope.run());
      scope.send(recipients, sent);
    } else {
      Envelope successor = successor();
      successor.scope.send(recipients, sent);
      successor.drop();
    }
  }

  @Override
  public void done() {
    Message received = message;
    if (!hasEnded() && received != null) {
      Watchers watchers = node.file().watchers();
      if (watchers.watchCompletionOf(node)) {
        watchers.tellCompletion(node, received, scope());
      }
      if (node.passesInputOn()) {
        send(0, received);
      }
    }
    drop();
  }

  @Override
  public void drop() {
    boolean holdsScope = !hasEnded() && isInRun();
    end();
    stopClock();
    message = null;
    if (holdsScope) {
      scope.traffic().release();
    }
  }

  @Override
  void stopClock() {
    if (isTallied) {
      isTallied = false;
      node.gauges().left(scope.run().trace());
    }
  }

  @Override
  public void fail(FlowException error) {
    failWith(error);
  }

  @Override
  void failWith(Throwable error) {
    if (!hasEnded()) {
      reportFailure(node.blame(error), message == null ? new Message() : message);
      drop();
    }
  }

  @Override
  public void report(FlowException error, Message culprit) {
    reportFailure(node.blame(error), culprit);
  }

  private void reportFailure(StepFailure failure, Message culprit) {
    Envelope reporter = isInRun() ? new Envelope(scope, node, null) : successor();
    RunScope failed = reporter.scope;
    Tracing.hideSecretsOf(culprit, failed);
    Tracing.reported(failure, culprit, failed.run().trace());
    failed.fail(failure);
    // A nested scope's error reaches the node that holds it, which decides.
    if (failed.parent() == null
        && !failed.run().isCancelled()
        && !failed.transaction().isSpoiled()) {
      failed
          .run()
          .announced(
              failure, node.file().watchers().tellError(node, failure, culprit, failed.run()));
    }
    reporter.drop();
  }

  @Override
  public Delivery hold() {
    Envelope held = isInRun() ? new Envelope(scope, node, null) : successor();
    held.message = node.passesInputOn() ? null : message;
    return held;
  }

  @Override
  public boolean holdsRun() {
    return !hasEnded() && isInRun() && !scope.isCancelled();
  }

  @Override
  public boolean isTransactional() {
    return scope().isTransactional();
  }

  @Override
  void resume(Runnable callback) {
    node.gauges().handling = this;
    try {
      if (!hasEnded()) {
        callback.run();
      }
    } catch (RuntimeException | Error e) {
      failWith(e);
    }
    node.gauges().handling = null;
  }

  @Override
  public boolean hasFailed() {
    return isInRun() && scope.isDoomed();
  }

  @Override
  void hideSecretsOfMessage() {
    Message held = message;
    if (held != null && node.file().executor().isCurrent()) {
      Tracing.hideSecretsOf(held, scope);
    }
  }
}
