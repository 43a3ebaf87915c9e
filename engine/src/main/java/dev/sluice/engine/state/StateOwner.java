package dev.sluice.engine.state;

import dev.sluice.api.FlowException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;

/**
 * The name of the project that a shared state belongs to. Nothing else tells another project from
 * another checkout, as folders, flows and machines all may differ in both.
 */
final class StateOwner {
  static final String TABLE = "state_owner";

  private StateOwner() {}

  /** The first project with a name has a state from then on. */
  static void admit(SharedState place, Connection connection) throws SQLException {
    Optional<String> owner = in(connection);
    if (owner.isEmpty()) {
      claim(place, connection);
    } else if (place.project() == null) {
      throw refusal(place, owner.get(), "has no \"project\" name");
    }
    refuseStranger(place, connection);
  }

  static void refuseStranger(SharedState place, Connection connection) throws SQLException {
    Optional<String> owner = in(connection);
    if (place.project() != null && owner.isPresent() && !owner.get().equals(place.project())) {
      throw refusal(place, owner.get(), "is \"" + place.project() + "\"");
    }
  }

  /** It is no fault of a file or an event, which must not be set aside for it. */
  private static FlowException refusal(SharedState place, String owner, String difference) {
    return FlowException.passing(
        ("The schema %s on connection \"%s\" holds the state of the project \"%s\", and this one %s."
                + " Give it a stateSchema of its own in sluice.yaml, or that name if it is the same project.")
            .formatted(place.schema(), place.connection(), owner, difference),
        null);
  }

  /** A state that is moved or restored belongs to the project that does so. */
  static void replace(SharedState place, Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate("delete from " + TABLE);
    }
    claim(place, connection);
  }

  private static void claim(SharedState place, Connection connection) throws SQLException {
    if (place.project() == null) {
      return;
    }
    try (PreparedStatement insert =
        connection.prepareStatement(
            "insert into " + TABLE + " values (1, ?) on conflict do nothing")) {
      insert.setString(1, place.project());
      insert.executeUpdate();
    }
  }

  private static Optional<String> in(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("select project from " + TABLE)) {
      return row.next() ? Optional.of(row.getString(1)) : Optional.empty();
    }
  }
}
