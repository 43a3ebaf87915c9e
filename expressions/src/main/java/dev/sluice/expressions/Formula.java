package dev.sluice.expressions;

import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Undefined;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * JSONata of only paths, literals, operators and common functions, which most expressions are. It
 * is evaluated directly, many times faster than by the library, and leaves to that all it is not
 * sure of: arrays outside an aggregate, dates, very large numbers and errors.
 */
interface Formula {
  /** The result that hands an evaluation to the library. */
  Object UNSURE = new Object();

  @Nullable Object evaluate(Map<?, ?> input, Map<String, Object> variables);

  /** Adds the numbers that it stands for in an aggregate. Returns false if it is unsure of any. */
  default boolean addNumbers(Map<?, ?> input, Map<String, Object> variables, List<Number> numbers) {
    return evaluate(input, variables) instanceof Number number && numbers.add(number);
  }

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
      Object value = start(input, variables);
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

    private @Nullable Object start(Map<?, ?> input, Map<String, Object> variables) {
      return variable == null ? input : variables.getOrDefault(variable, UNSURE);
    }

    @Override
    public boolean addNumbers(
        Map<?, ?> input, Map<String, Object> variables, List<Number> numbers) {
      return addBelow(start(input, variables), 0, numbers);
    }

    private boolean addBelow(@Nullable Object value, int depth, List<Number> numbers) {
      if (value instanceof List<?> array) {
        for (Object element : array) {
          if (element instanceof List || !addBelow(element, depth, numbers)) {
            return false;
          }
        }
        return true;
      }
      if (depth == names.size()) {
        return FormulaValues.plain(value) instanceof Number number && numbers.add(number);
      }
      return value instanceof Map<?, ?> object
          && addBelow(object.get(names.get(depth)), depth + 1, numbers);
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

  /** A function that the evaluation defines, or else the library's. */
  record Call(String name, FormulaFunctions.@Nullable OfValues builtIn, List<Formula> arguments)
      implements Formula {
    @Override
    public @Nullable Object evaluate(Map<?, ?> input, Map<String, Object> variables) {
      FormulaFunctions.OfValues function =
          variables.containsKey(name) ? defined(variables.get(name)) : builtIn;
      if (function == null) {
        return UNSURE;
      }
      List<Object> values = new ArrayList<>(arguments.size());
      for (Formula argument : arguments) {
        Object value = argument.evaluate(input, variables);
        if (value == UNSURE) {
          return UNSURE;
        }
        values.add(value);
      }
      try {
        return function.apply(values);
      } catch (RuntimeException forTheLibraryToWord) {
        return UNSURE;
      }
    }

    private static FormulaFunctions.@Nullable OfValues defined(@Nullable Object variable) {
      return variable instanceof JsonataProgram.Builtin function
          ? values -> FormulaValues.plain(function.call(values))
          : null;
    }
  }

  /** A function such as {@code $sum}, of one argument or of the elements of an array. */
  record Aggregate(String name, Function<List<Number>, Number> function, List<Formula> parts)
      implements Formula {
    @Override
    public Object evaluate(Map<?, ?> input, Map<String, Object> variables) {
      List<Number> numbers = new ArrayList<>();
      for (Formula part : parts) {
        if (!part.addNumbers(input, variables, numbers)) {
          return UNSURE;
        }
      }
      return numbers.isEmpty() || variables.containsKey(name)
          ? UNSURE
          : FormulaValues.result(function.apply(numbers));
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
