package dev.sluice.expressions;

import static dev.sluice.expressions.Formula.UNSURE;

import dev.sluice.api.value.Undefined;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** JSONata's operators on {@linkplain FormulaValues plain values}. */
enum FormulaOperator {
  TIMES("*", 60),
  DIVIDED("/", 60),
  MODULO("%", 60),
  PLUS("+", 50),
  MINUS("-", 50),
  JOINED("&", 50),
  EQUAL("=", 40),
  UNEQUAL("!=", 40),
  LESS("<", 40),
  AT_MOST("<=", 40),
  GREATER(">", 40),
  AT_LEAST(">=", 40),
  AND("and", 30),
  OR("or", 25);

  final String symbol;

  /** Higher binds tighter. */
  final int precedence;

  FormulaOperator(String symbol, int precedence) {
    this.symbol = symbol;
    this.precedence = precedence;
  }

  Object apply(@Nullable Object left, @Nullable Object right) {
    return switch (this) {
      case TIMES, DIVIDED, MODULO, PLUS, MINUS ->
          left instanceof Number first && right instanceof Number second
              ? FormulaValues.number(calculate(first.doubleValue(), second.doubleValue()))
              : UNSURE;
      case JOINED ->
          FormulaValues.text(left) instanceof String first
                  && FormulaValues.text(right) instanceof String second
              ? first + second
              : UNSURE;
      case EQUAL, UNEQUAL -> testEquality(left, right);
      case LESS, AT_MOST, GREATER, AT_LEAST -> testOrder(left, right);
      case AND, OR ->
          FormulaValues.truth(left) instanceof Boolean first
                  && FormulaValues.truth(right) instanceof Boolean second
              ? (Object) (this == AND ? first && second : first || second)
              : UNSURE;
    };
  }

  private double calculate(double left, double right) {
    return switch (this) {
      case TIMES -> left * right;
      case DIVIDED -> left / right;
      case MODULO -> remainder(left, right);
      case PLUS -> left + right;
      default -> left - right;
    };
  }

  /** The remainder of doubles takes many times as long as that of whole numbers. */
  private static double remainder(double left, double right) {
    boolean whole = (long) left == left && (long) right == right && right != 0;
    return whole ? (double) ((long) left % (long) right) : left % right;
  }

  private Object testEquality(@Nullable Object left, @Nullable Object right) {
    if (left == Undefined.VALUE || right == Undefined.VALUE) {
      return false;
    }
    if (left instanceof Number first && right instanceof Number second) {
      return (first.doubleValue() == second.doubleValue()) == (this == EQUAL);
    }
    return left instanceof Map ? UNSURE : (Object) (Objects.equals(left, right) == (this == EQUAL));
  }

  private Object testOrder(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Number first && right instanceof Number second) {
      return accepts(Double.compare(first.doubleValue(), second.doubleValue()));
    }
    return left instanceof String first && right instanceof String second
        ? (Object) accepts(first.compareTo(second))
        : UNSURE;
  }

  private boolean accepts(int order) {
    return switch (this) {
      case LESS -> order < 0;
      case AT_MOST -> order <= 0;
      case GREATER -> order > 0;
      default -> order >= 0;
    };
  }
}
