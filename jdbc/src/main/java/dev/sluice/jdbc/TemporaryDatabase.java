package dev.sluice.jdbc;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** A database that is private to a run, and gone after it unless staging is kept. */
final class TemporaryDatabase extends Database {
  private final EmbeddedUrl url;
  private final Path home;
  private final boolean kept;

  TemporaryDatabase(Connector connector, EmbeddedUrl url, Path home, boolean kept) {
    super(connector);
    this.url = url;
    this.home = home;
    this.kept = kept;
  }

  @Override
  public boolean isOnePerRun() {
    return true;
  }

  @Override
  public Session open() {
    Map<String, String> defaults = new HashMap<>(connector.dialect().fileDefaults(home));
    defaults.putAll(connector.dialect().temporaryDefaults());
    if (kept) {
      Path file = home.resolve(".sluice/staging/" + connector.name() + ".db");
      return open(url.at(file), defaults, FreshFile.claim(file)::release);
    }
    if (url.isDuckDb()) {
      SpillFolder spill = SpillFolder.create();
      defaults.put("temp_directory", spill.path().toString());
      return open(url.unnamed(), defaults, spill::delete);
    }
    // SQLite spills to files that it unlinks at once.
    return open(url.unnamed(), defaults, () -> {});
  }

  private Session open(String location, Map<String, String> defaults, Runnable cleanUp) {
    try {
      return new Session(connector, new Opened(connector.open(location, defaults), kept, cleanUp));
    } catch (SQLException e) {
      cleanUp.run();
      throw connector.failureToConnect(e);
    }
  }

  private record Opened(Connection connection, boolean keepsFailedWork, Runnable cleanUp)
      implements Lease {
    @Override
    public void release(boolean changed) throws SQLException {
      try {
        connection.close();
      } finally {
        cleanUp.run();
      }
    }
  }
}
