package dev.sluice.expressions;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a new array each time, since its receiver may change it. */
record ArrayOf(List<Expression> elements) implements Expression {
  @Override
  public Object evaluate(Message message, Scope scope, @Nullable Object item) {
    List<Object> array = new ArrayList<>(elements.size());
    for (Expression element : elements) {
      array.add(element.evaluate(message, scope, item));
    }
    return array;
  }
}
