package dev.sluice.api.node;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.rows.StreamedText;

/**
 * A node without state that turns one message into one. It must not wait for anything, except rows
 * in its payload. It may be called by several threads at once.
 */
public interface Step {
  /**
   * Returns the message to pass on, usually the input with a new payload.
   *
   * @throws FlowException to fail the message
   */
  Message apply(Message input, Scope scope);

  /** Whether a {@link StreamedText} may arrive unread. Otherwise it is made a string first. */
  default boolean takesStreamedText() {
    return false;
  }
}
