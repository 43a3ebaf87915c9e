package dev.sluice.nodes.sql.cron.config;

import dev.sluice.api.FlowException;
import org.jspecify.annotations.Nullable;

/** One key of a properties file, and the line on which it starts. */
public record Property(String file, int line, String key, String value) {
  /** A failure at run time that names this key. */
  public FlowException failure(String problem) {
    return new FlowException(place() + problem);
  }

  /** The same failure, with this key named in front. */
  public FlowException locate(FlowException failure) {
    return new Located(place() + failure.getMessage(), failure);
  }

  private String place() {
    return file + ":" + line + ": " + key + ": ";
  }

  /** Keeps what {@code retry} and {@code onError} look at. */
  private static final class Located extends FlowException {
    private static final long serialVersionUID = 1L;

    private final @Nullable String code;

    Located(String message, FlowException cause) {
      super(message, cause, cause.isPassing());
      code = cause.code();
    }

    @Override
    public @Nullable String code() {
      return code;
    }
  }
}
