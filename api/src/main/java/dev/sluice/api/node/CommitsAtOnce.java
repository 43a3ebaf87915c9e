package dev.sluice.api.node;

import java.util.Optional;
import java.util.function.Function;

/**
 * A node whose statements are no part of the run's transaction. {@code check} warns of a flow that
 * also uses that transaction on the same database.
 */
public interface CommitsAtOnce {
  /**
   * The database, as a connection's name or a JDBC URL, if it is known before a run.
   *
   * @param peers gives the options of another node in the file, by its id
   */
  Optional<String> database(Function<String, Optional<Record>> peers);
}
