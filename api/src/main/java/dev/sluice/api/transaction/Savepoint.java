package dev.sluice.api.transaction;

/** A state that a {@link Participant} can return to. Exactly one of the methods is called, once. */
public interface Savepoint {
  /** Keeps the work done since. */
  void release();

  /**
   * Undoes the work done since, and releases the savepoint.
   *
   * @throws FlowException where that is impossible; the run then fails whatever handles the error
   */
  void undo();
}
