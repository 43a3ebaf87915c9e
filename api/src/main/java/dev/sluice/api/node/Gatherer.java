package dev.sluice.api.node;

/**
 * Messages that wait together at a node {@linkplain Delivery#parkForMore for more}. The engine
 * turns to it when a run that cannot let them go has nothing else left to do, so that no more can
 * come.
 */
public interface Gatherer {
  /** Whether a timer will send them on, which the run then waits for. */
  default boolean hasTimeout() {
    return false;
  }

  /**
   * Sends on what there is and ends the deliveries, if that makes sense without the rest.
   *
   * @return false to fail the run, unless another node still has something to send
   */
  default boolean sendLeftovers() {
    return false;
  }

  /** Says what is missing, and what to do about it. */
  default String shortfall() {
    return "A sequence lacks parts, and no more can come. Let every part reach this node.";
  }

  /** Forgets the messages, since their run has failed and no other must send them on. */
  void discard();
}
