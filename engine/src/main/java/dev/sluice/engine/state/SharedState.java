package dev.sluice.engine.state;

import dev.sluice.jdbc.Connections;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * State in PostgreSQL, for processes on any number of machines.
 *
 * @param folder this machine's own files
 * @param schema a plain name, which needs no escaping
 * @param project its name, if it has one
 * @param failover how long a process may stay silent before the others take it for dead
 */
public record SharedState(
    Path folder,
    Connections connections,
    String connection,
    String schema,
    @Nullable String project,
    Duration failover)
    implements StatePlace {
  @Override
  public Seat takeSeat() {
    SessionClaims claims = new SessionClaims(this);
    return new Seat(claims.database(), claims, true);
  }

  @Override
  public StateDatabase connect() {
    return new StateDatabase(new PostgresStorage(this, Migrations.STATE, this::admit));
  }

  @Override
  public StateDatabase connectHistory() {
    return new StateDatabase(new PostgresStorage(this, Migrations.HISTORY, this::admit));
  }

  void admit(Connection opened) throws SQLException {
    StateIdentity.admit(this, opened);
  }

  @Override
  public Optional<String> objection() {
    if (!new LocalState(folder).holdsState()) {
      return Optional.empty();
    }
    return Optional.of(
        ("\"state\" names the connection \"%s\", but %s still holds state, without which work would be done again."
                + " Run \"sluice state migrate\" to move it across. To go on without it, move that folder away.")
            .formatted(connection, folder));
  }

  /** Names the cluster of this state. A copy of it, or another project's, has another name. */
  public String clusterName() {
    try (StateDatabase database = connect()) {
      database.update(
          "insert into cluster values (1, ?) on conflict do nothing", UUID.randomUUID().toString());
      String identity =
          database
              .query(
                  "select concat(salt, current_database(), tableoid) from cluster",
                  row -> row.getString(1))
              .get(0);
      return schema + "-" + Mark.hash(identity).substring(0, 8);
    }
  }

  @Override
  public String toString() {
    return "the state on connection \"" + connection + "\"";
  }
}
