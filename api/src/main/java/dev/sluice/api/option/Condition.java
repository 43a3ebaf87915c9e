package dev.sluice.api.option;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import org.jspecify.annotations.Nullable;

/**
 * A JSONPath that holds when it selects something, or an {@link Expression} that gives a boolean.
 */
public interface Condition {
  /** Tests a row or element: it is {@code item} in double braces and the root of a JSONPath. */
  boolean test(Message message, Scope scope, @Nullable Object item);

  /** Tests the payload. */
  default boolean test(Message message, Scope scope) {
    return test(message, scope, message.payload());
  }
}
