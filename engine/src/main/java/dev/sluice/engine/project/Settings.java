package dev.sluice.engine.project;

import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionException;
import dev.sluice.engine.context.ContextSettings;
import dev.sluice.engine.document.Element;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.document.Problem;
import dev.sluice.engine.history.HistorySettings;
import dev.sluice.engine.state.LocalState;
import dev.sluice.engine.state.SharedState;
import dev.sluice.engine.state.StatePlace;
import dev.sluice.jdbc.ConnectionSettings;
import dev.sluice.jdbc.Connections;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code sluice.yaml} says, with a profile applied.
 *
 * @param others the connections that are no databases, which only the nodes' libraries can read
 * @param faults the problems of connections that cannot be used. They stop only the flows that use
 *     them.
 */
public record Settings(
    List<ConnectionSettings> connections,
    Map<String, Element.Mapping> others,
    Map<String, List<Problem>> faults,
    Document general) {
  public static final String FILE = "sluice.yaml";

  /** The top of the file. */
  public record Document(
      @Option(value = "Databases, brokers, mail servers and file servers by name.", orElse = "{}")
          Map<String, Connection> connections,
      @Option(value = "Values that expressions read as `global.NAME`.", orElse = "{}")
          Map<String, Object> globals,
      @Option(value = "Texts that the config of `sql-cron` inserts as `%NAME%`.", orElse = "{}")
          Map<String, String> constants,
      @Option(value = "The zone of dates and times that name none.", orElse = "UTC")
          ZoneId timezone,
      @Option(value = "The stores of Node-RED's context.", orElse = "{}") ContextSettings context,
      @Option(value = "The limits of requests under `serve`.", orElse = "{}") HttpSettings http,
      @Option(value = "How much of the [history](history.md) is kept.", orElse = "{}")
          HistorySettings history,
      @Option("The flow that [hears of failed runs](history.md#alerts).")
          @Nullable String onFailure,
      @Option(
              "Encrypts the credentials of JSON flows, kept inputs and the parameters of jobs, and opens Node-RED's `flows_cred.json`. Write `${NAME}` to take it from the environment.")
          @Nullable String credentialSecret,
      @Option(
              "The PostgreSQL connection that keeps Sluice's own [state](state.md), instead of `.sluice`.")
          @Nullable String state,
      @Option(value = "The schema of that state. Each project needs its own.", orElse = "sluice")
          String stateSchema,
      @Option("With `state`: the project's name, which keeps all other projects out of that state.")
          @Nullable String project,
      @Option(
              value =
                  "With `state`: how long a process may stay silent before others take over its work.",
              orElse = "20s")
          Duration failover,
      @Option("Sets of settings by name. The one chosen with `--profile` overrides the others.")
          @Nullable Object profiles) {

    public Document {
      if (!stateSchema.matches("[a-z_][a-z0-9_]{0,62}")) {
        throw new OptionException(
            "stateSchema", "stateSchema takes small letters, digits and _, as in sluice_orders.");
      }
      if (failover.toSeconds() < 1 || failover.toHours() > 0) {
        throw new OptionException("failover", "failover must be from 1s to under an hour.");
      }
    }

    /** For runs that must alert nobody and leave the real state alone. */
    public Document isolated() {
      return withLocalState(null);
    }

    /** For runs that must leave the real state alone, and tell that flow of their failures. */
    public Document withLocalState(@Nullable String failureFlow) {
      return with(failureFlow, null, stateSchema);
    }

    private Document with(
        @Nullable String failureFlow, @Nullable String connection, String schema) {
      return new Document(
          connections,
          globals,
          constants,
          timezone,
          context,
          http,
          history,
          failureFlow,
          credentialSecret,
          connection,
          schema,
          project,
          failover,
          profiles);
    }
  }

  /** One database. */
  public record Connection(
      @Option("The JDBC URL.") String url,
      @Option("The user's name.") @Nullable String user,
      @Option("The password. Write `${NAME}` to take it from the environment.")
          @Nullable String password,
      @Option(
              value =
                  "Empties an SQLite or DuckDB file when a run first uses it, and keeps it afterwards.",
              orElse = "false")
          boolean fresh,
      @Option(
              value =
                  "Whether Sluice may keep the table `sluice_receipts` there. Without it, a crash can repeat rows.",
              orElse = "true")
          boolean receipts,
      @Option(
              value =
                  "Keeps the blanks around text that `sql-cron` reads from SQL Server or Informix.",
              orElse = "false")
          boolean skipTrimResultValues,
      @Option(value = "Further properties for the driver.", orElse = "{}")
          Map<String, String> properties) {

    ConnectionSettings named(String name) {
      return new ConnectionSettings(
          name, url, user, password, fresh, receipts, skipTrimResultValues, properties);
    }
  }

  /** The settings of a project's folder, which need not have the file. */
  public static Settings read(Path home, ProjectOptions options) {
    return SettingsReader.read(home, options);
  }

  /** The settings of no file. */
  public static Settings none() {
    return SettingsReader.of(
        Element.of(null, Place.of(FILE)),
        new ProjectOptions(null, Map.of(), null, false, line -> {}));
  }

  public Settings withConnection(String name, String url) {
    List<ConnectionSettings> all = new ArrayList<>(connections);
    all.add(ConnectionSettings.of(name, url));
    return new Settings(all, others, faults, general);
  }

  List<String> postgresConnections() {
    return connections.stream()
        .filter(connection -> connection.url().startsWith("jdbc:postgresql:"))
        .map(ConnectionSettings::name)
        .toList();
  }

  /** The same, but for where the state is. Null stands for {@code .sluice}. */
  Settings withState(@Nullable String connection, String schema) {
    return new Settings(
        connections, others, faults, general.with(general.onFailure(), connection, schema));
  }

  /** Where the project keeps its state, unless its folder shows that the state is elsewhere. */
  public StatePlace statePlace(Path stateFolder, Connections open) {
    return checked(uncheckedStatePlace(stateFolder, open));
  }

  /** Likewise, for a command that opens no project. */
  public StatePlace statePlace(Path home) {
    return checked(uncheckedStatePlace(home));
  }

  private static StatePlace checked(StatePlace place) {
    Optional<String> objection = place.objection();
    if (objection.isPresent()) {
      throw new InvalidFlowException(Place.of(FILE), objection.get());
    }
    return place;
  }

  StatePlace uncheckedStatePlace(Path home) {
    Connections open = new Connections(connections, home, Settings.class.getClassLoader(), false);
    return uncheckedStatePlace(home.resolve(Project.STATE_FOLDER), open);
  }

  private StatePlace uncheckedStatePlace(Path stateFolder, Connections open) {
    String name = general.state();
    if (name == null) {
      return new LocalState(stateFolder);
    }
    List<Problem> fault = faults.get(name);
    if (fault != null) {
      throw new InvalidFlowException(fault);
    }
    return new SharedState(
        stateFolder, open, name, general.stateSchema(), general.project(), general.failover());
  }

  /** The passwords, but for one that is also a user's name and so no secret. */
  List<String> secrets() {
    Stream<String> passwords =
        connections.stream()
            .flatMap(
                connection ->
                    connection.secrets().stream().filter(secret -> !isUser(connection, secret)));
    return Stream.concat(passwords, Stream.ofNullable(general.credentialSecret())).toList();
  }

  private static boolean isUser(ConnectionSettings connection, String word) {
    return word.equals(connection.user())
        || Pattern.compile("user=" + Pattern.quote(word) + "(&|;|$)")
            .matcher(connection.url())
            .find();
  }
}
