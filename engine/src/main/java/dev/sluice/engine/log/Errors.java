package dev.sluice.engine.log;

import dev.sluice.api.FlowException;

/** Words errors for people. */
public final class Errors {
  private Errors() {}

  /** A {@link FlowException} speaks for itself. No code was prepared for any other. */
  public static String describe(Throwable error) {
    if (error instanceof FlowException known) {
      return known.getMessage();
    }
    if (error instanceof OutOfMemoryError) {
      return "Out of memory. Keep large data as rows, or raise the limit, as in SLUICE_JAVA_OPTS=-Xmx4g.";
    }
    return "Unexpected " + error + ". SLUICE_DEBUG=1 shows where it arose.";
  }
}
