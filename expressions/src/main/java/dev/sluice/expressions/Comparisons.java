package dev.sluice.expressions;

import dev.sluice.api.Scope;
import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Equality and order of values. Text takes on the type of what it stands beside. */
final class Comparisons {
  private Comparisons() {}

  static boolean equal(@Nullable Object left, @Nullable Object right, Scope scope) {
    if (left == null || right == null) {
      return left == null && right == null;
    }
    if (left instanceof String text) {
      return right instanceof String ? text.equals(right) : spells(text, right, scope);
    }
    if (right instanceof String text) {
      return spells(text, left, scope);
    }
    if (left instanceof Number && right instanceof Number) {
      return order(left, right, scope) == 0;
    }
    if (left instanceof Temporal && right instanceof Temporal) {
      return order(left, right, scope) == 0;
    }
    if (left instanceof Map<?, ?> first && right instanceof Map<?, ?> second) {
      return first.keySet().equals(second.keySet())
          && first.keySet().stream().allMatch(key -> equal(first.get(key), second.get(key), scope));
    }
    if (Values.plain(left) instanceof List<?> first
        && Values.plain(right) instanceof List<?> second) {
      return first.size() == second.size()
          && IntStream.range(0, first.size())
              .allMatch(i -> equal(first.get(i), second.get(i), scope));
    }
    return Objects.deepEquals(left, right);
  }

  private static boolean spells(String text, Object value, Scope scope) {
    if (value instanceof Boolean) {
      return text.equalsIgnoreCase(value.toString());
    }
    if (value instanceof Number) {
      return Numbers.parse(text).isPresent() && order(text, value, scope) == 0;
    }
    try {
      return value instanceof Temporal && order(text, value, scope) == 0;
    } catch (BadValue noDate) {
      return false;
    }
  }

  /** Null is below everything. */
  static int order(@Nullable Object left, @Nullable Object right, Scope scope) {
    if (left == null || right == null) {
      return Boolean.compare(left != null, right != null);
    }
    if (left instanceof String first && right instanceof String second) {
      return orderTexts(first, second);
    }
    if (left instanceof Long first && right instanceof Long second) {
      return first.compareTo(second);
    }
    if (isDate(left) || isDate(right)) {
      return Moments.compare(left, right, scope.clock().getZone());
    }
    if (left instanceof Number || right instanceof Number) {
      return orderNumbers(left, right);
    }
    if (left instanceof Boolean first && right instanceof Boolean second) {
      return first.compareTo(second);
    }
    throw new BadValue(left, "cannot be compared with " + Values.describe(right) + ".");
  }

  // A failing test against an interface is slow, so the usual classes are ruled out first.
  private static boolean isDate(Object value) {
    return !(value instanceof String || value instanceof Number) && value instanceof Temporal;
  }

  /** Two cells of a CSV file are text, but 10 is still more than 9. */
  private static int orderTexts(String left, String right) {
    Optional<BigDecimal> first = Numbers.parse(left);
    Optional<BigDecimal> second = first.isPresent() ? Numbers.parse(right) : Optional.empty();
    return second.isPresent() ? first.orElseThrow().compareTo(second.get()) : left.compareTo(right);
  }

  private static int orderNumbers(Object left, Object right) {
    if (Numbers.isNotFinite(left) || Numbers.isNotFinite(right)) {
      return Double.compare(approximate(left), approximate(right));
    }
    return Coercions.number(left).compareTo(Coercions.number(right));
  }

  private static double approximate(Object value) {
    return value instanceof Double real ? real : Coercions.number(value).doubleValue();
  }
}
