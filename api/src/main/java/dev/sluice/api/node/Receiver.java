package dev.sluice.api.node;

import dev.sluice.api.Message;
import dev.sluice.api.rows.StreamedText;

/**
 * A started node. It is called on its flow file's serial executor, so it needs no locks and must
 * not block.
 */
public interface Receiver {
  /** Passes each message on. */
  Receiver RELAY = (message, delivery) -> delivery.finish(message);

  /** Takes a message. The delivery must be ended once, now or later; throwing fails it. */
  void receive(Message message, Delivery delivery);

  /** Whether a payload of rows must be made an array first. Otherwise rows arrive unread. */
  default boolean needsArray() {
    return false;
  }

  /** Whether a {@link StreamedText} may arrive unread. Otherwise it is made a string first. */
  default boolean takesStreamedText() {
    return false;
  }

  /**
   * Tells that a run has nothing left but messages that this node has {@linkplain
   * Delivery#parkForMore parked for more}.
   *
   * @return true if the node has now sent them on, or will on a timer; false fails the run
   */
  default boolean noMoreMessages() {
    return false;
  }

  /** Tells that somebody is stopping its flow on purpose. {@link #stopListening} follows. */
  default void suspend() {}

  /** Stops starting runs. Those under way may go on for a while, until {@link #stop}. */
  default void stopListening() {}

  /**
   * Releases what the node holds. The engine cancels its timers and watches.
   *
   * @param removed whether the node is gone from its flow, rather than restarted or shut down
   */
  default void stop(boolean removed) {}
}
