package dev.sluice.api.transaction;

/**
 * Something that many runs use, each through a {@link Participant}. Equal resources are the same.
 */
public interface Resource<T extends Participant> {
  /** Names it in errors, as in {@code connection "shop"}. */
  String description();

  /** Opens it for one transaction. May block. */
  T open();

  /** Whether a run has just one, which even loop iterations with their own transaction share. */
  default boolean isOnePerRun() {
    return false;
  }
}
