package dev.sluice.expressions;

import com.dashjoin.jsonata.JException;
import com.dashjoin.jsonata.Jsonata;
import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Expression;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JSONata expression over the whole message, as in Node-RED: {@code payload} is the payload.
 * {@code $item}, {@code $param}, {@code $global}, {@code $session} and {@code $metadata} are what
 * they are in double braces.
 */
public final class JsonataExpression implements Expression {
  /** A function for expressions to call. It takes and returns plain values. */
  public interface Extension {
    @Nullable Object call(List<Object> arguments, Message message, Scope scope);
  }

  private static final Duration TIME_LIMIT = Duration.ofSeconds(30);
  private static final Pattern TRANSFORM = Pattern.compile("(~>|:=|[(,])\\s*\\|");
  private static final List<String> VARIABLES =
      List.of("item", "param", "global", "session", "metadata");

  // The library's own $now and $millis read the machine's clock, not the run's.
  private static final Map<String, Extension> STANDARD =
      Map.of(
          "now",
              (arguments, message, scope) ->
                  com.dashjoin.jsonata.Functions.dateTimeFromMillis(
                      scope.clock().millis(), text(arguments, 0), text(arguments, 1)),
          "millis", (arguments, message, scope) -> scope.clock().millis(),
          "env",
              (arguments, message, scope) ->
                  scope.variables().environment(Values.text(text(arguments, 0))));

  private final Jsonata compiled;
  private final Map<String, Expression> variables = new HashMap<>();
  private final Map<String, Extension> functions = new HashMap<>(STANDARD);
  private final boolean mayLoop;
  private final boolean copiesAsText;

  private JsonataExpression(String source, Map<String, Extension> extensions) {
    compiled = Jsonata.jsonata(source);
    compiled.setValidateInput(false);
    compiled.setOutputConvertNulls(false);
    copiesAsText = source.contains("$clone") || TRANSFORM.matcher(source).find();
    mayLoop = source.contains("function") || source.contains("λ") || source.contains("$eval");
    // Binding takes time at each evaluation, so only what the text mentions is bound.
    functions.putAll(extensions);
    functions.keySet().removeIf(name -> !source.contains("$" + name));
    for (String name : VARIABLES) {
      if (source.contains("$" + name)) {
        variables.put(name, References.to(name, List.of(), 0));
      }
    }
  }

  static JsonataExpression compile(String source) {
    return compile(source, Map.of());
  }

  /** Compiles an expression that may also call these functions, named without their {@code $}. */
  public static JsonataExpression compile(String source, Map<String, Extension> extensions) {
    try {
      return new JsonataExpression(Blanks.plainOutsideQuotes(source), extensions);
    } catch (JException e) {
      int offset = Math.max(0, Math.min(e.getLocation() - 1, source.length()));
      throw new OptionException(offset, "Not valid JSONata: " + e.getMessage() + ".");
    } catch (StackOverflowError e) {
      throw new OptionException("The JSONata is nested too deeply. Split it over several steps.");
    } catch (RuntimeException e) {
      throw new OptionException(
          "Not valid JSONata: it is incomplete, or holds a wrong regular expression.");
    }
  }

  /**
   * Evaluates an expression while a flow loads, when there is no message and only {@code $env} is
   * known.
   */
  public static @Nullable Object evaluateAlone(
      String source, Function<String, Object> environment) {
    Jsonata compiled = compile(source).compiled;
    JsonataValues values = new JsonataValues(false);
    Jsonata.Frame frame = compiled.createFrame();
    frame.setRuntimeBounds(TIME_LIMIT.toMillis(), Integer.MAX_VALUE);
    frame.bind(
        "env",
        new Jsonata.JFunction(
            (input, names) -> values.show(environment.apply(Values.text(names.get(0)))), null));
    try {
      return values.restore(compiled.evaluate(Map.of(), frame));
    } catch (RuntimeException e) {
      throw failure(e);
    }
  }

  @Override
  public @Nullable Object evaluate(Message message, Scope scope, @Nullable Object item) {
    JsonataValues values = new JsonataValues(copiesAsText);
    // Without a frame of its own, an evaluation would see the variables of the one before.
    Jsonata.Frame frame = compiled.createFrame();
    variables.forEach(
        (name, value) -> frame.bind(name, values.show(value.evaluate(message, scope, item))));
    functions.forEach(
        (name, function) -> frame.bind(name, callable(function, values, message, scope)));
    if (mayLoop) {
      frame.setRuntimeBounds(TIME_LIMIT.toMillis(), Integer.MAX_VALUE);
    }
    try {
      return values.restore(compiled.evaluate(values.show(message.properties()), frame));
    } catch (StackOverflowError e) {
      throw new FlowException("JSONata: a function calls itself without end.", e);
    } catch (RuntimeException e) {
      throw failure(e);
    }
  }

  private static Jsonata.JFunction callable(
      Extension function, JsonataValues values, Message message, Scope scope) {
    return new Jsonata.JFunction(
        (input, arguments) -> {
          List<Object> plain = new ArrayList<>();
          for (Object argument : arguments) {
            plain.add(values.restore(argument));
          }
          return values.show(function.call(plain, message, scope));
        },
        null);
  }

  private static FlowException failure(RuntimeException error) {
    Throwable cause = error;
    while (!(cause instanceof FlowException || cause instanceof JException)
        && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof FlowException known) {
      return known;
    }
    String reason = Objects.requireNonNullElse(cause.getMessage(), "a value has the wrong type");
    boolean wantsNumber =
        cause instanceof JException known
            && Set.of("T2001", "T2002", "T2009").contains(known.getError());
    return new FlowException(
        "JSONata: "
            + reason
            + "."
            + (wantsNumber ? " Turn text into a number with $number()." : ""),
        error);
  }

  private static @Nullable String text(List<Object> arguments, int index) {
    return index < arguments.size() && arguments.get(index) instanceof String text ? text : null;
  }
}
