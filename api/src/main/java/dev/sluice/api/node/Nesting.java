package dev.sluice.api.node;

/** How a nested scope relates to the transaction around it. */
public enum Nesting {
  /** Joins it. A failure leaves the work in place, so the node must fail in turn. */
  JOINED,
  /** Joins it, and undoes its own work on failure, so the node may handle the error. */
  GUARDED,
  /** Has its own connections, and commits or rolls back when it ends. */
  SEPARATE
}
