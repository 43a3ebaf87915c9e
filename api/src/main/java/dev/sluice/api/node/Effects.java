package dev.sluice.api.node;

import dev.sluice.api.option.ConnectionName;
import java.util.Optional;

/**
 * What a node does to its run's commit, so that {@code check} can tell when rows may come twice.
 */
public interface Effects {
  /** Whether it remembers how far it has got, so that a crash has unfinished work done again. */
  default boolean keepsProgress() {
    return false;
  }

  /** Whether it makes work permanent before the run's end. */
  default boolean commitsEarly() {
    return false;
  }

  /** The connection that it may write to in the run's transaction. */
  default Optional<ConnectionName> writesTo() {
    return Optional.empty();
  }
}
