package dev.sluice.expressions;

import org.jspecify.annotations.Nullable;

/** Functions that choose. They work out only the arguments that they need. */
final class LogicFunctions {
  private LogicFunctions() {}

  @Builtin(
      signature = "AND(conditions...)",
      help = "Whether all hold. Stops at the first that does not.",
      examples = {"AND(true, true) -> true", "AND(true, null) -> false"})
  static boolean and(Lazy... conditions) {
    for (Lazy condition : conditions) {
      if (!holds(condition)) {
        return false;
      }
    }
    return true;
  }

  @Builtin(
      signature = "OR(conditions...)",
      help = "Whether any holds. Stops at the first that does.",
      examples = "OR(null, true) -> true")
  static boolean or(Lazy... conditions) {
    for (Lazy condition : conditions) {
      if (holds(condition)) {
        return true;
      }
    }
    return false;
  }

  @Builtin(
      signature = "XOR(conditions...)",
      help = "Whether an odd number of them hold.",
      examples = "XOR(true, false, true, true) -> true")
  static boolean xor(Lazy... conditions) {
    boolean odd = false;
    for (Lazy condition : conditions) {
      odd ^= holds(condition);
    }
    return odd;
  }

  @Builtin(signature = "NOT(condition)", help = "The opposite.", examples = "NOT(null) -> true")
  static boolean not(Lazy condition) {
    return !holds(condition);
  }

  @Builtin(
      signature = "IF(condition, then, otherwise)",
      help = "One of two values. The other is not worked out.",
      examples = "IF(true, 'yes', DIVIDE(1, 0)) -> \"yes\"")
  static @Nullable Object choose(Lazy condition, Lazy then, Lazy otherwise) {
    return holds(condition) ? then.get() : otherwise.get();
  }

  @Builtin(
      signature = "SWITCHCASE(default, condition, result, ...)",
      help =
          "The result after the first condition that holds, or else the default, which comes first.",
      examples = {
        "SWITCHCASE('none', false, 'a', true, 'b', true, 'c') -> \"b\"",
        "SWITCHCASE('none', false, 'a') -> \"none\""
      })
  static @Nullable Object switchCase(Lazy otherwise, Lazy... cases) {
    for (int i = 0; i < cases.length; i += 2) {
      if (holds(cases[i])) {
        return cases[i + 1].get();
      }
    }
    return otherwise.get();
  }

  @Builtin(
      signature = "DEFAULT(value, default)",
      help = "The value, or the default if that is null or missing.",
      examples = {"DEFAULT(message.missing, 0) -> 0", "DEFAULT('', 'x') -> \"\""})
  static @Nullable Object orDefault(@Nullable Object value, Lazy otherwise) {
    return value == null ? otherwise.get() : value;
  }

  private static boolean holds(Lazy condition) {
    return Coercions.truth(condition.get());
  }
}
