package dev.sluice.expressions;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Expression;
import org.jspecify.annotations.Nullable;

/** A value that is known when the flow loads. It is never an array or an object. */
record Constant(@Nullable Object value) implements Expression {
  @Override
  public @Nullable Object evaluate(Message message, Scope scope, @Nullable Object item) {
    return value;
  }
}
