package dev.sluice.engine.project;

import dev.sluice.engine.log.LogLine;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a project is opened.
 *
 * @param now freezes the clock
 * @param keepStaging leaves temporary databases behind, for a look
 * @param dryRun rolls each run back, and stops it before a step that cannot be undone
 */
public record ProjectOptions(
    @Nullable String profile,
    Map<String, String> environment,
    @Nullable Instant now,
    boolean keepStaging,
    boolean dryRun,
    Consumer<LogLine> log) {
  /** For runs that are meant. */
  public ProjectOptions(
      @Nullable String profile,
      Map<String, String> environment,
      @Nullable Instant now,
      boolean keepStaging,
      Consumer<LogLine> log) {
    this(profile, environment, now, keepStaging, false, log);
  }
}
