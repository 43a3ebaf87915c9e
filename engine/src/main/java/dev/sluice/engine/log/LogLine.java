package dev.sluice.engine.log;

import dev.sluice.api.LogLevel;
import org.jspecify.annotations.Nullable;

/**
 * Something that a step or the engine has to say. It holds no secret.
 *
 * @param source the step, with its file and line
 * @param run the id of the run that it belongs to, which is one of that flow
 */
public record LogLine(
    LogLevel level, String source, String text, @Nullable String flow, @Nullable String run) {
  /** A line of no run. */
  public LogLine(LogLevel level, String source, String text) {
    this(level, source, text, null, null);
  }
}
