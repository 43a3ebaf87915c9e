package dev.sluice.api.node;

import dev.sluice.api.FlowException;

/** Nested steps that are under way. */
public interface NestedScope {

  /**
   * Fails them now, unless they have ended. Their running statement is cancelled and their messages
   * are dropped. The outcome follows as soon as no worker is busy with them.
   */
  void stop(FlowException reason);
}
