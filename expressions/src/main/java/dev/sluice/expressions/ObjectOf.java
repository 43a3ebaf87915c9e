package dev.sluice.expressions;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Expression;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a new object each time, since its receiver may change it. */
record ObjectOf(Map<String, Expression> fields) implements Expression {
  @Override
  public Object evaluate(Message message, Scope scope, @Nullable Object item) {
    Map<String, Object> object = new LinkedHashMap<>();
    fields.forEach((name, field) -> object.put(name, field.evaluate(message, scope, item)));
    return object;
  }
}
