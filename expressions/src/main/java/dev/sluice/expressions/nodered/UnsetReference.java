package dev.sluice.expressions.nodered;

import dev.sluice.api.FlowException;

/** A path such as {@code prices[msg.topic]} cannot be followed, as its key is not set. */
public final class UnsetReference extends FlowException {
  private static final long serialVersionUID = 1L;

  UnsetReference(String path, String reference) {
    super("Invalid expression " + path + ": " + reference + " is not set.");
  }
}
