package dev.sluice.expressions;

import dev.sluice.api.Scope;
import dev.sluice.api.rows.Rows;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Functions that compare values or test their type. */
final class ComparisonFunctions {
  private ComparisonFunctions() {}

  @Builtin(
      signature = "EQUALTO(a, b)",
      help =
          "Whether two values are the same, arrays and objects included. Text equals the number, boolean or date that it spells, but two texts must be alike.",
      examples = {
        "EQUALTO({a: [1.0]}, {a: [1]}) -> true",
        "EQUALTO('5', 5) -> true",
        "EQUALTO('05', '5') -> false"
      })
  static boolean equalTo(Scope scope, @Nullable Object left, @Nullable Object right) {
    return Comparisons.equal(left, right, scope);
  }

  @Builtin(
      signature = "GREATERTHAN(a, b)",
      help = "Whether `a` is above `b`.",
      examples = {"GREATERTHAN('10', 9) -> true", "GREATERTHAN(0, null) -> true"})
  static boolean greaterThan(Scope scope, @Nullable Object left, @Nullable Object right) {
    return Comparisons.order(left, right, scope) > 0;
  }

  @Builtin(
      signature = "GREATERTHANEQUAL(a, b)",
      help = "Whether `a` is at least `b`.",
      examples = "GREATERTHANEQUAL(null, null) -> true")
  static boolean greaterThanEqual(Scope scope, @Nullable Object left, @Nullable Object right) {
    return Comparisons.order(left, right, scope) >= 0;
  }

  @Builtin(
      signature = "LESSTHAN(a, b)",
      help = "Whether `a` is below `b`.",
      examples = {"LESSTHAN('apple', 'pear') -> true", "LESSTHAN('9', '10') -> true"})
  static boolean lessThan(Scope scope, @Nullable Object left, @Nullable Object right) {
    return Comparisons.order(left, right, scope) < 0;
  }

  @Builtin(
      signature = "LESSTHANEQUAL(a, b)",
      help = "Whether `a` is at most `b`.",
      examples = "LESSTHANEQUAL(2.50, 2.5) -> true")
  static boolean lessThanEqual(Scope scope, @Nullable Object left, @Nullable Object right) {
    return Comparisons.order(left, right, scope) <= 0;
  }

  @Builtin(
      signature = "ISOBJECT(value)",
      help = "Whether it is an object.",
      examples = "ISOBJECT({}) -> true")
  static boolean isObject(@Nullable Object value) {
    return value instanceof Map;
  }

  @Builtin(
      signature = "ISARRAY(value)",
      help = "Whether it is an array, or rows.",
      examples = "ISARRAY([]) -> true")
  static boolean isArray(@Nullable Object value) {
    return value instanceof List || value instanceof Rows;
  }

  @Builtin(
      signature = "ISBOOLEAN(value)",
      help = "Whether it is true or false.",
      examples = "ISBOOLEAN('true') -> false")
  static boolean isBoolean(@Nullable Object value) {
    return value instanceof Boolean;
  }

  @Builtin(
      signature = "ISSTRING(value)",
      help = "Whether it is text.",
      examples = "ISSTRING('') -> true")
  static boolean isString(@Nullable Object value) {
    return value instanceof String;
  }

  @Builtin(
      signature = "ISNUMBER(value)",
      help = "Whether it is a number, as opposed to text that spells one.",
      examples = {"ISNUMBER(1.5) -> true", "ISNUMBER('1') -> false"})
  static boolean isNumber(@Nullable Object value) {
    return value instanceof Number;
  }

  @Builtin(
      signature = "ISNULL(value)",
      help = "Whether it is null or missing.",
      examples = "ISNULL(message.missing) -> true")
  static boolean isNull(@Nullable Object value) {
    return value == null;
  }
}
