package dev.sluice.api.node;

/** A task that is due later, on the serial executor. */
public interface Timer {
  /** The task will not run after this, even if it is due already. */
  void cancel();
}
