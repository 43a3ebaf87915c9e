package dev.sluice.expressions;

import static dev.sluice.expressions.Formula.UNSURE;
import static java.util.Map.entry;

import com.dashjoin.jsonata.Functions;
import dev.sluice.api.value.Undefined;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The library's common functions, for a {@link Formula} to call. That spares the check of their
 * signatures, which takes far longer than they do.
 */
final class FormulaFunctions {

  /** Gives {@code UNSURE} unless the arguments are just what the function expects. */
  interface OfValues {
    @Nullable Object apply(List<Object> arguments);
  }

  static final Map<String, OfValues> OF_VALUES =
      Map.ofEntries(
          entry("abs", ofNumber(Functions::abs)),
          entry("ceil", ofNumber(Functions::ceil)),
          entry("floor", ofNumber(Functions::floor)),
          entry("round", FormulaFunctions::round),
          entry("length", ofText(text -> Functions.length(text).longValue())),
          entry("lowercase", ofText(Functions::lowercase)),
          entry("uppercase", ofText(Functions::uppercase)),
          entry("trim", ofText(Functions::trim)),
          entry("contains", ofTexts(Functions::contains)),
          entry("substringAfter", ofTexts(Functions::substringAfter)),
          entry("substringBefore", ofTexts(Functions::substringBefore)),
          entry("substring", FormulaFunctions::substring),
          entry("string", ofDefined(FormulaValues::text)),
          entry("not", ofDefined(FormulaFunctions::not)),
          entry("exists", FormulaFunctions::exists));

  /** Each gets at least one number. */
  static final Map<String, Function<List<Number>, Number>> AGGREGATES =
      Map.of(
          "sum", Functions::sum,
          "min", Functions::min,
          "max", Functions::max,
          "average", Functions::average);

  private FormulaFunctions() {}

  private static OfValues ofDefined(UnaryOperator<Object> function) {
    return arguments -> {
      Object only = arguments.size() == 1 ? arguments.get(0) : null;
      return only == null || only == Undefined.VALUE ? UNSURE : function.apply(only);
    };
  }

  private static OfValues ofNumber(UnaryOperator<Number> function) {
    return ofDefined(
        value ->
            value instanceof Number number
                ? FormulaValues.result(function.apply(number.doubleValue()))
                : UNSURE);
  }

  private static OfValues ofText(Function<String, Object> function) {
    return ofDefined(value -> value instanceof String text ? function.apply(text) : UNSURE);
  }

  private static OfValues ofTexts(BiFunction<String, String, Object> function) {
    return arguments ->
        arguments.size() == 2
                && arguments.get(0) instanceof String text
                && arguments.get(1) instanceof String part
            ? function.apply(text, part)
            : UNSURE;
  }

  private static Object round(List<Object> arguments) {
    if (arguments.isEmpty() || arguments.size() > 2 || !areNumbers(arguments)) {
      return UNSURE;
    }
    Number digits = arguments.size() == 2 ? (Number) arguments.get(1) : 0;
    return Math.abs(digits.doubleValue()) > JsonataValues.DIGITS_OF_DOUBLE
        ? UNSURE
        : FormulaValues.result(Functions.round(((Number) arguments.get(0)).doubleValue(), digits));
  }

  private static @Nullable Object substring(List<Object> arguments) {
    boolean fits =
        (arguments.size() == 2 || arguments.size() == 3)
            && arguments.get(0) instanceof String
            && arguments.stream().skip(1).allMatch(FormulaFunctions::isSmallInteger);
    return fits ? JsonataRepairs.substring(arguments) : UNSURE;
  }

  private static boolean areNumbers(List<Object> values) {
    return values.stream().allMatch(Number.class::isInstance);
  }

  private static boolean isSmallInteger(@Nullable Object value) {
    return value instanceof Long whole && whole == whole.intValue();
  }

  private static Object not(Object value) {
    return FormulaValues.truth(value) instanceof Boolean holds ? (Object) !holds : UNSURE;
  }

  private static Object exists(List<Object> arguments) {
    return arguments.size() == 1 ? (Object) (arguments.get(0) != Undefined.VALUE) : UNSURE;
  }
}
