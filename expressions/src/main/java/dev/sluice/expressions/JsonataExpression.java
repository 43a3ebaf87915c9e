package dev.sluice.expressions;

import com.dashjoin.jsonata.Jsonata;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Expression;
import org.jspecify.annotations.Nullable;

/** A JSONata expression over the whole message. */
final class JsonataExpression implements Expression {
  private final Jsonata compiled;

  private JsonataExpression(Jsonata compiled) {
    this.compiled = compiled;
  }

  static JsonataExpression compile(String source) {
    return new JsonataExpression(Jsonata.jsonata(source));
  }

  @Override
  public @Nullable Object evaluate(Message message, Scope scope, @Nullable Object item) {
    return compiled.evaluate(message.properties(), compiled.createFrame());
  }
}
