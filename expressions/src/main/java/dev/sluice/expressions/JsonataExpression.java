package dev.sluice.expressions;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Expression;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSONata expression over the whole message, as in Node-RED: {@code payload} is the payload.
 * {@code $item}, {@code $param}, {@code $global}, {@code $session} and {@code $metadata} are what
 * they are in double braces. No result is null.
 */
public final class JsonataExpression implements Expression {
  private static final List<String> VARIABLES =
      List.of("item", "param", "global", "session", "metadata");

  private final JsonataProgram program;
  private final Map<String, Expression> variables = new HashMap<>();
  private final boolean readsEnvironment;

  private JsonataExpression(JsonataProgram program) {
    this.program = program;
    readsEnvironment = program.mentions("env");
    for (String name : VARIABLES) {
      if (program.mentions(name)) {
        variables.put(name, References.to(name, List.of(), 0));
      }
    }
  }

  static JsonataExpression compile(String source) {
    return new JsonataExpression(JsonataProgram.compile(source));
  }

  /**
   * Evaluates an expression while a flow loads, when there is no message and only {@code $env} is
   * known.
   */
  public static @Nullable Object evaluateAlone(
      String source, Function<String, Object> environment) {
    JsonataProgram.Evaluation evaluation = JsonataProgram.compile(source).begin(Clock.systemUTC());
    defineEnvironment(evaluation, environment);
    return Undefined.toNull(evaluation.run(Map.of()));
  }

  @Override
  public @Nullable Object evaluate(Message message, Scope scope, @Nullable Object item) {
    JsonataProgram.Evaluation evaluation = program.begin(scope.clock());
    variables.forEach(
        (name, value) -> evaluation.bind(name, orUndefined(value.evaluate(message, scope, item))));
    if (readsEnvironment) {
      defineEnvironment(evaluation, scope.variables()::environment);
    }
    return Undefined.toNull(evaluation.run(message.properties()));
  }

  private static void defineEnvironment(
      JsonataProgram.Evaluation evaluation,
      Function<String, ? extends @Nullable Object> environment) {
    evaluation.define(
        "env", names -> orUndefined(environment.apply(Values.text(JsonataProgram.text(names, 0)))));
  }

  private static Object orUndefined(@Nullable Object value) {
    return Objects.requireNonNullElse(value, Undefined.VALUE);
  }
}
