package dev.sluice.api.node;

import dev.sluice.api.option.ConnectionName;

/** A step that uses the run's transaction. It starts once that is free, and waits on no thread. */
public interface DatabaseStep extends BlockingStep {
  ConnectionName connection();
}
