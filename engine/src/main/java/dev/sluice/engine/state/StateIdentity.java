package dev.sluice.engine.state;

import dev.sluice.api.FlowException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.UUID;

/**
 * What tells one project's state from all others, wherever it is moved or restored.
 *
 * @param moved whether this is the copy that was left behind
 */
record StateIdentity(String id, boolean moved) {
  static final String TABLE = "state_identity";
  static final String SELECT = "select id, moved from " + TABLE;

  static StateIdentity read(ResultSet row) throws SQLException {
    return new StateIdentity(row.getString(1), row.getInt(2) == 1);
  }

  /** Empty for a state that has never been shared. */
  private static Optional<StateIdentity> in(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(SELECT)) {
      return row.next() ? Optional.of(read(row)) : Optional.empty();
    }
  }

  /** Gives the state one, unless it has one. */
  static StateIdentity ensure(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(
          "insert into %s values (1, '%s', 0) on conflict do nothing"
              .formatted(TABLE, UUID.randomUUID()));
    }
    return in(connection).orElseThrow();
  }

  /** Lets a connection through only if it leads to the state that its folder has worked with. */
  static void admit(SharedState place, Connection connection) throws SQLException {
    StateFiles.refuseHalfRestored(place.folder());
    Optional<StateTie> tie = StateTie.of(place.folder());
    Optional<StateIdentity> found = in(connection);
    if (tie.isPresent() && found.filter(it -> it.id.equals(tie.get().identity())).isEmpty()) {
      throw misplaced(tie.get().objectionTo(place, place.folder()));
    }
    StateIdentity identity = found.isPresent() ? found.get() : ensure(connection);
    if (identity.moved) {
      throw misplaced(
          "\"sluice state migrate\" has moved %s away. Name its new place in sluice.yaml."
              .formatted(place));
    }
    StateOwner.admit(place, connection);
    StateTie current = identity.tieTo(place);
    if (!tie.equals(Optional.of(current))) {
      current.writeTo(place.folder());
    }
  }

  /** It is no fault of a file or an event, which must not be set aside for it. */
  private static FlowException misplaced(String message) {
    return FlowException.passing(message, null);
  }

  StateTie tieTo(SharedState place) {
    return new StateTie(id, place.schema(), place.connection());
  }
}
