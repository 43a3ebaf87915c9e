package dev.sluice.expressions;

import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Undefined;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSONata of only paths, literals and operators, which most expressions are. It is evaluated
 * directly, many times faster than by the library, and leaves to that all it is not sure of:
 * arrays, dates, very large numbers and errors.
 */
interface Formula {
  /** The result that hands an evaluation to the library. */
  Object UNSURE = new Object();

  @Nullable Object evaluate(Map<?, ?> input, Map<String, Object> variables);

  record Literal(@Nullable Object value) implements Formula {
    @Override
    public @Nullable Object evaluate(Map<?, ?> input, Map<String, Object> variables) {
      return value;
    }
  }

  /** Names that lead into a variable or, without one, into the input. */
  record Path(@Nullable String variable, List<String> names) implements Formula {
    @Override
    public @Nullable Object evaluate(Map<?, ?> input, Map<String, Object> variables) {
      Object value = variable == null ? input : variables.getOrDefault(variable, UNSURE);
      for (int i = 0; i < names.size(); i++) {
        if (!(value instanceof Map<?, ?> object)) {
          return FormulaValues.plain(value) == UNSURE ? UNSURE : Undefined.VALUE;
        }
        value = object.get(names.get(i));
        if (value == null && !object.containsKey(names.get(i))) {
          return Undefined.VALUE;
        }
      }
      return FormulaValues.plain(value);
    }
  }

  record Operation(FormulaOperator operator, Formula left, Formula right) implements Formula {
    @Override
    public @Nullable Object evaluate(Map<?, ?> input, Map<String, Object> variables) {
      Object first = left.evaluate(input, variables);
      Object second = first == UNSURE ? UNSURE : right.evaluate(input, variables);
      return second == UNSURE ? UNSURE : operator.apply(first, second);
    }
  }

  record Conditional(Formula condition, Formula then, Formula otherwise) implements Formula {
    @Override
    public @Nullable Object evaluate(Map<?, ?> input, Map<String, Object> variables) {
      return FormulaValues.truth(condition.evaluate(input, variables)) instanceof Boolean holds
          ? (holds ? then : otherwise).evaluate(input, variables)
          : UNSURE;
    }
  }

  record Construction(List<String> keys, List<Formula> values) implements Formula {
    @Override
    public Object evaluate(Map<?, ?> input, Map<String, Object> variables) {
      Map<String, Object> object = new Fields();
      for (int i = 0; i < keys.size(); i++) {
        Object value = values.get(i).evaluate(input, variables);
        if (value == UNSURE) {
          return UNSURE;
        }
        if (value != Undefined.VALUE) {
          object.put(keys.get(i), value);
        }
      }
      return object;
    }
  }
}
