package dev.sluice.api.node;

import dev.sluice.api.option.ConnectionName;
import dev.sluice.api.transaction.DryRun;
import java.util.Optional;

/** What a node does beyond its message, which checks, tests and other steps need to know. */
public interface Effects {
  /** Whether it remembers how far it has got, so that a crash has unfinished work done again. */
  default boolean keepsProgress() {
    return false;
  }

  /** Whether it makes work permanent before the run's end. */
  default boolean commitsEarly() {
    return false;
  }

  /**
   * Whether it talks to something other than the project's connections and files, such as a web
   * service. A flow test must replace or allow it.
   */
  default boolean reachesOutside() {
    return false;
  }

  /**
   * Whether it does what no rollback undoes, such as sending mail. A dry run stops when a message
   * reaches it. A node that knows only while it works asks {@link DryRun} instead.
   */
  default boolean isIrreversible() {
    return reachesOutside();
  }

  /** Whether it deletes or moves files, which the next run then cannot read again. */
  default boolean takesFilesAway() {
    return false;
  }

  /** The connection that it may write to in the run's transaction. */
  default Optional<ConnectionName> writesTo() {
    return Optional.empty();
  }
}
