package dev.sluice.expressions;

import com.dashjoin.jsonata.JException;
import dev.sluice.api.FlowException;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An error that a JSONata expression met in its input. */
public final class JsonataFailure extends FlowException {
  private static final long serialVersionUID = 1L;
  private static final Set<String> WANT_NUMBER = Set.of("T2001", "T2002", "T2009");

  private final String languageCode;
  private final boolean showsCode;

  private JsonataFailure(String message, Throwable cause, String languageCode, boolean showsCode) {
    super(message, cause);
    this.languageCode = languageCode;
    this.showsCode = showsCode;
  }

  /** Words what the library threw. An error of one of our own functions stays as it is. */
  static FlowException of(RuntimeException error) {
    Throwable cause = error;
    while (!(cause instanceof FlowException || cause instanceof JException)
        && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof FlowException known) {
      return known;
    }
    String reason = Objects.requireNonNullElse(cause.getMessage(), "a value has the wrong type");
    String code = cause instanceof JException known ? known.getError() : "";
    String remedy = WANT_NUMBER.contains(code) ? " Turn text into a number with $number()." : "";
    return new JsonataFailure("JSONata: " + reason + "." + remedy, error, code, false);
  }

  /** The same error with the language's own code, such as T1006, which few nodes pass on. */
  public JsonataFailure withCode() {
    return new JsonataFailure(getMessage(), this, languageCode, !languageCode.isEmpty());
  }

  @Override
  public @Nullable String code() {
    return showsCode ? languageCode : null;
  }
}
