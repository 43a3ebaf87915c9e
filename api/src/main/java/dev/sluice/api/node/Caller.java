package dev.sluice.api.node;

/**
 * Somebody outside who waits for a run to answer. The answer may also come from a run that follows
 * from it: a {@code catch} node's, or that of a message which was parked. While the caller waits, a
 * deploy or a stop gives all of these their time to end.
 */
public interface Caller {
  /** False once there is an answer. */
  boolean isWaiting();

  /** Tells that one of the runs has failed, and that the last has ended without an answer. */
  void giveUp();

  /** Tells that all of the runs have succeeded, and none has answered. Another still may. */
  default void leftWaiting() {}
}
