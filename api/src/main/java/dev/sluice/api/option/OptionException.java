package dev.sluice.api.option;

import dev.sluice.api.FlowException;
import org.jspecify.annotations.Nullable;

/** Refuses an option while a flow loads. The engine adds the file and the line. */
public final class OptionException extends FlowException {
  private static final long serialVersionUID = 1L;

  private final @Nullable String option;
  private final int offset;

  /** Refuses the value being read, or the whole record. */
  public OptionException(String message) {
    this(null, 0, message);
  }

  /** Refuses one option of the record being made. */
  public OptionException(String option, String message) {
    this(option, 0, message);
  }

  /** Refuses the text being read, at a character counted from 0. */
  public OptionException(int offset, String message) {
    this(null, offset, message);
  }

  private OptionException(@Nullable String option, int offset, String message) {
    super(message);
    this.option = option;
    this.offset = offset;
  }

  public @Nullable String option() {
    return option;
  }

  public int offset() {
    return offset;
  }
}
