package dev.sluice.api.option;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A value that is worked out for each message: a constant, text with double braces, {@code
 * {jsonata: ...}}, or a list or mapping of these. Text that is one whole expression keeps its
 * value's type.
 */
public interface Expression {
  /** Returns a value that may be part of the message, so copy it before it is stored or changed. */
  @Nullable Object evaluate(Message message, Scope scope, @Nullable Object item);

  default @Nullable Object evaluate(Message message, Scope scope) {
    return evaluate(message, scope, null);
  }

  /** The field, if this is just {@code item.FIELD}, so that a column can keep its type. */
  default Optional<String> itemField() {
    return Optional.empty();
  }
}
