package dev.sluice.expressions;

import com.dashjoin.jsonata.JException;
import com.dashjoin.jsonata.Jsonata;
import dev.sluice.api.FlowException;
import dev.sluice.api.Memo;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Fields;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compiled JSONata, over plain values. Any thread may evaluate it. */
public final class JsonataProgram {
  /** A function for expressions to call. An argument that has no value is undefined. */
  public interface Builtin {
    @Nullable Object call(List<Object> arguments);
  }

  /** An object whose methods expressions call, as in {@code $moment().format()}. */
  public interface Instance {
    Builtin method(String name);

    /** What it becomes as a result or an argument. */
    @Nullable Object value();
  }

  private static final Duration TIME_LIMIT = Duration.ofSeconds(30);
  private static final Pattern TRANSFORM = Pattern.compile("(~>|:=|[(,])\\s*\\|");

  /** A node compiles its expressions to check them and again to start, and so does each deploy. */
  private static final Memo<String, JsonataProgram> RECENT = new Memo<>(2000);

  private final String source;
  private final Jsonata compiled;
  private final @Nullable Formula formula;
  private final boolean mayLoop;
  private final boolean copiesAsText;
  private final boolean readsClock;

  private JsonataProgram(String source) {
    this.source = source;
    compiled = Jsonata.jsonata(source);
    JsonataRepairs.applyTo(compiled);
    compiled.setValidateInput(false);
    compiled.setOutputConvertNulls(false);
    formula = FormulaParser.parse(source).orElse(null);
    copiesAsText = source.contains("$clone") || TRANSFORM.matcher(source).find();
    mayLoop = source.contains("function") || source.contains("λ") || source.contains("$eval");
    readsClock = mentions("now") || mentions("millis");
  }

  /**
   * Compiles an expression.
   *
   * @throws OptionException if it is malformed
   */
  public static JsonataProgram compile(String source) {
    try {
      return RECENT.get(Blanks.plainOutsideQuotes(source), JsonataProgram::new);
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

  /** Whether it may use a variable or function. Binding takes time, so bind only those. */
  public boolean mentions(String name) {
    return source.contains("$" + name) || source.contains("$eval");
  }

  /** Starts an evaluation, in which {@code $now} and {@code $millis} read this clock. */
  public Evaluation begin(Clock clock) {
    Evaluation evaluation = new Evaluation();
    if (readsClock) {
      long now = clock.millis();
      evaluation.define("millis", arguments -> now);
      evaluation.define(
          "now",
          arguments ->
              com.dashjoin.jsonata.Functions.dateTimeFromMillis(
                  now, text(arguments, 0), text(arguments, 1)));
    }
    return evaluation;
  }

  /** One evaluation, with its own variables. Names are given without their {@code $}. */
  public final class Evaluation {
    private final Map<String, Object> variables = new Fields();

    private Evaluation() {}

    public void bind(String name, @Nullable Object value) {
      variables.put(name, value);
    }

    public void define(String name, Builtin function) {
      bind(name, function);
    }

    /** The result, which may be part of the input, or undefined if there is none. */
    public @Nullable Object run(@Nullable Object input) {
      Object result =
          formula != null && input instanceof Map<?, ?> object
              ? formula.evaluate(object, variables)
              : Formula.UNSURE;
      return result == Formula.UNSURE ? runInLibrary(input) : result;
    }

    @Nullable Object runInLibrary(@Nullable Object input) {
      JsonataValues values = new JsonataValues(copiesAsText);
      Jsonata.Frame frame = compiled.createFrame();
      variables.forEach((name, value) -> frame.bind(name, values.show(value)));
      if (mayLoop) {
        frame.setRuntimeBounds(TIME_LIMIT.toMillis(), Integer.MAX_VALUE);
      }
      try {
        return values.restore(compiled.evaluate(values.show(input), frame));
      } catch (StackOverflowError e) {
        throw new FlowException("JSONata: a function calls itself without end.", e);
      } catch (RuntimeException e) {
        throw JsonataFailure.of(e);
      }
    }
  }

  static @Nullable String text(List<Object> arguments, int index) {
    return index < arguments.size() && arguments.get(index) instanceof String text ? text : null;
  }
}
