package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.GraalJSException.JSStackTraceElement;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a script threw, or that it was stopped, and where. */
public final class Thrown extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Object value;
  private final transient List<Frame> frames;

  /** A place in a script, counted from 1. */
  public record Frame(String source, int line, int column) {}

  private Thrown(@Nullable Object value, List<Frame> frames) {
    super(null, null, false, false);
    this.value = value;
    this.frames = frames;
  }

  /** The reason of a rejected promise. Only an Error knows its place. */
  public static Thrown rejection(Object reason) {
    return reason instanceof JSErrorObject error && error.getException() != null
        ? new Thrown(reason, frames(error.getException().getJSStackTrace()))
        : new Thrown(reason, List.of());
  }

  static Thrown of(GraalJSException exception) {
    return new Thrown(exception.getErrorObject(), frames(exception.getJSStackTrace()));
  }

  static Thrown stoppedAt(List<Frame> frames) {
    return new Thrown(null, frames);
  }

  static List<Frame> frames(JSStackTraceElement[] stack) {
    return Arrays.stream(stack)
        .map(
            at ->
                new Frame(
                    String.valueOf(at.getFileName()), at.getLineNumber(), at.getColumnNumber()))
        .toList();
  }

  /** The JavaScript value, or null if the script was stopped at its limit. */
  public @Nullable Object value() {
    return value;
  }

  /** A few words, for which no JavaScript runs. */
  String summary() {
    if (value instanceof JSErrorObject error && error.getException() != null) {
      return String.valueOf(error.getException().getMessage());
    }
    return value == null ? "it ran for too long" : "it threw a value that is no Error";
  }

  /** Innermost first. */
  public List<Frame> frames() {
    return frames;
  }
}
