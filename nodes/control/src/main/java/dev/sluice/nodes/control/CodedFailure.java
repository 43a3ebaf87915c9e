package dev.sluice.nodes.control;

import dev.sluice.api.FlowException;
import org.jspecify.annotations.Nullable;

/** A failure with a code for {@code onError} steps to test. */
public final class CodedFailure extends FlowException {

  private static final long serialVersionUID = 1L;

  private final @Nullable String code;

  public CodedFailure(String message, @Nullable String code) {
    super(message);
    this.code = code;
  }

  @Override
  public @Nullable String code() {
    return code;
  }
}
