package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The duties of the messages that have left their runs at one node. Confined to the serial
 * executor.
 */
final class ParkedDuties {

  private final LiveNode node;
  private final Map<Object, List<Duty>> parked = new HashMap<>();
  private @Nullable Run lastSentIn;

  ParkedDuties(LiveNode node) {
    this.node = node;
  }

  void park(Object message, List<Duty> duties) {
    if (!duties.isEmpty() && !parked.containsKey(message)) {
      duties.forEach(Duty::hold);
      parked.put(message, duties);
    }
  }

  List<Duty> of(Object message) {
    return parked.isEmpty() ? List.of() : parked.getOrDefault(message, List.of());
  }

  /** Notes where the messages that end here next have gone. */
  void sentIn(Run run) {
    lastSentIn = parked.isEmpty() ? null : run;
  }

  /**
   * Ends a message's wait. If the node has just sent something, or is about to, the message may be
   * part of that, and its duties last as long as that run.
   */
  void unpark(Object message) {
    List<Duty> duties = parked.isEmpty() ? null : parked.remove(message);
    if (duties == null || handOver(duties)) {
      return;
    }
    if (node.isStopped()) {
      abandon(duties);
      return;
    }
    parked.put(message, duties);
    node.file().executor().execute(() -> release(message));
  }

  private void release(Object message) {
    List<Duty> duties = parked.remove(message);
    if (duties != null && !handOver(duties)) {
      duties.forEach(duty -> duty.release(null));
    }
  }

  private boolean handOver(List<Duty> duties) {
    Run run = lastSentIn;
    if (run == null || run.root().isFinished() || run.isCancelled()) {
      return false;
    }
    run.takeOn(duties);
    duties.forEach(duty -> duty.release(null));
    return true;
  }

  /** The messages are lost with the node, so their events are to be done again. */
  void nodeStopped() {
    List<List<Duty>> lost = List.copyOf(parked.values());
    parked.clear();
    lost.forEach(this::abandon);
  }

  private void abandon(List<Duty> duties) {
    String reason = "The node was stopped while a message waited in it.";
    duties.forEach(duty -> duty.release(node.blame(FlowException.passing(reason, null))));
  }
}
