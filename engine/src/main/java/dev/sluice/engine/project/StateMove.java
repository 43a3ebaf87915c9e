package dev.sluice.engine.project;

import dev.sluice.api.FlowException;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.credentials.CredentialStore;
import dev.sluice.engine.credentials.Vault;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.history.History;
import dev.sluice.engine.state.LocalState;
import dev.sluice.engine.state.StatePlace;
import dev.sluice.engine.state.StateTie;
import dev.sluice.engine.state.Transfer;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Brings a project's state from where it has been to where {@code sluice.yaml} now says. */
public final class StateMove {
  private final Path home;
  private final Path folder;
  private final ProjectOptions options;
  private final Settings settings;

  /**
   * What was done.
   *
   * @param leftOver the folder with what is no longer in use
   */
  public record Moved(StatePlace from, StatePlace to, Optional<Path> leftOver) {}

  public StateMove(Path home, ProjectOptions options) {
    this.home = home;
    this.folder = home.resolve(Project.STATE_FOLDER);
    this.options = options;
    this.settings = Settings.read(home, options);
  }

  /**
   * Blocks until all is moved.
   *
   * @param connection where the state is, unless the project's folder knows
   * @param replaces whether the target may hold state already
   */
  public Moved run(@Nullable String connection, @Nullable String schema, boolean replaces) {
    Settings before = formerSettings(connection, schema);
    StatePlace from = before.uncheckedStatePlace(home);
    StatePlace to = settings.uncheckedStatePlace(home);
    if (from.objection().isEmpty()) {
      settle(before, from);
    }
    return new Moved(from, to, Transfer.move(from, to, replaces));
  }

  private Settings formerSettings(@Nullable String connection, @Nullable String schema) {
    Settings.Document now = settings.general();
    if (connection == null && now.state() != null && new LocalState(folder).holdsState()) {
      return settings.withState(null, now.stateSchema());
    }
    Optional<StateTie> tie = StateTie.of(folder);
    String name =
        Optional.ofNullable(connection).or(() -> tie.map(StateTie::connection)).orElse(null);
    String itsSchema =
        Optional.ofNullable(schema).or(() -> tie.map(StateTie::schema)).orElse(now.stateSchema());
    if (name == null || (name.equals(now.state()) && itsSchema.equals(now.stateSchema()))) {
      throw new InvalidFlowException(
          Place.of(Settings.FILE),
          "There is no state to move. First say with \"state\" where it is to go, or remove that to"
              + " bring it to .sluice. If it lies on another connection, name that with --from.");
    }
    if (!settings.postgresConnections().contains(name) && !settings.faults().containsKey(name)) {
      throw new InvalidFlowException(
          Place.of(Settings.FILE),
          "The state is to come from the PostgreSQL connection \"%s\", and there is none of that name. Add it, or name another with --from."
              .formatted(name));
    }
    return settings.withState(name, itsSchema);
  }

  /** Finishes what dead processes have left, and puts all that is to move into the databases. */
  private void settle(Settings before, StatePlace from) {
    try (Project project = Project.open(home, folder, before, options)) {
      project.service(Bookkeeper.class).recover().stream()
          .findFirst()
          .ifPresent(
              left -> {
                throw new FlowException(left.reason() + " The state was not moved.");
              });
      project.service(History.class).catchUp();
      if (from instanceof LocalState) {
        shareKey(project.service(CredentialStore.class));
      }
    }
  }

  private static void shareKey(CredentialStore credentials) {
    if (!credentials.vault().hasGivenSecret() && !credentials.isEmpty()) {
      throw new InvalidFlowException(
          Place.of(Settings.FILE),
          "The stored credentials need a key that all machines know. " + Vault.SECRET_REMEDY);
    }
    credentials.vault().storeOwnKey();
  }
}
