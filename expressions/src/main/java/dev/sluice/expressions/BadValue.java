package dev.sluice.expressions;

import dev.sluice.api.value.Values;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value that a function cannot use. The call adds the function's name. */
final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadValue(String message) {
    super(message);
  }

  /** Words it as in {@code "12,5x" is not a number.} */
  BadValue(@Nullable Object value, String complaint) {
    this(Values.describe(value) + " " + complaint);
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }
}
