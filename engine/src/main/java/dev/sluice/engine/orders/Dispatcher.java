package dev.sluice.engine.orders;

/** The service that finds a process for an order. Without a cluster that is this one. */
public interface Dispatcher {
  /** May block for a moment. A failure comes as the task's answer. */
  Task dispatch(Order order);

  /** Whether orders may go to other machines. */
  default boolean isCluster() {
    return false;
  }
}
