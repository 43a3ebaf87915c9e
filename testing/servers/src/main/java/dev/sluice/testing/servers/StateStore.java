package dev.sluice.testing.servers;

import java.util.Optional;
import java.util.UUID;

/** Where a project can keep its state. A test class that takes this as a parameter runs on both. */
public enum StateStore {
  SQLITE,
  POSTGRESQL;

  /** A schema that nobody has used yet. */
  public record Schema(TestDatabase database, String name) {
    /** The settings that name it, but for the connection {@code state} itself. */
    public String yaml() {
      return "project: shop\nstate: state\nstateSchema: " + name + "\n";
    }
  }

  /** One database serves all tests of a process, as a schema is far cheaper to make. */
  private static final class Common {
    static final TestDatabase DATABASE = TestDatabase.create(Server.POSTGRESQL);

    static {
      Runtime.getRuntime().addShutdownHook(new Thread(DATABASE::close));
    }
  }

  /** Empty for SQLite, which needs no settings. */
  public Optional<Schema> newSchema() {
    String name = "state_" + UUID.randomUUID().toString().replace("-", "");
    return this == SQLITE ? Optional.empty() : Optional.of(new Schema(Common.DATABASE, name));
  }
}
