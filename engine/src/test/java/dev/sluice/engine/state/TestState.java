package dev.sluice.engine.state;

import dev.sluice.jdbc.ConnectionSettings;
import dev.sluice.jdbc.Connections;
import dev.sluice.testing.servers.StateStore;
import dev.sluice.testing.servers.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One project's state, in either store. */
public final class TestState {
  private final Optional<StateStore.Schema> schema;

  public TestState(StateStore store) {
    this.schema = store.newSchema();
  }

  /** As the machine with that state folder sees it. */
  public StatePlace from(Path folder) {
    if (schema.isEmpty()) {
      return new LocalState(folder);
    }
    TestDatabase server = schema.get().database();
    ConnectionSettings settings =
        ConnectionSettings.of("db", server.url(), server.user(), server.password(), Map.of());
    Connections connections =
        new Connections(List.of(settings), folder, getClass().getClassLoader(), false);
    return new SharedState(
        folder, connections, "db", schema.get().name(), "shop", Duration.ofMinutes(59));
  }
}
