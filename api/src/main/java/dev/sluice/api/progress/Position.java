package dev.sluice.api.progress;

import org.jspecify.annotations.Nullable;

/** One stored place. Any thread may use it while its run lasts. */
public interface Position {

  /** Where this run has moved it, or else what is stored, or null at first. Blocks. */
  @Nullable Object value();

  /** What is stored, wherever this run has moved it since, or null at first. Blocks. */
  @Nullable Object stored();

  /**
   * Moves it to a plain value, or with null removes it. That is stored when the run ends or reaches
   * a {@linkplain Delivery#checkpoint checkpoint}, and forgotten if the step's scope fails before.
   */
  void moveTo(@Nullable Object value);

  /**
   * A commit point that stores this position, and no other. Call it in a turn on the transaction,
   * as a {@link DatabaseStep} has. Blocks.
   */
  void commitAt(Object value);
}
