package dev.sluice.cli;

import dev.sluice.api.Message;
import dev.sluice.api.value.Json;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.project.ProjectOptions;
import dev.sluice.engine.project.Settings;
import dev.sluice.engine.run.Cause;
import dev.sluice.jdbc.ConnectionSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs a flow of two steps that it makes from its arguments. */
@Command(
    name = "copy",
    header = "Copies a file, table or query to a file or table.",
    description =
        "Each end is a file, a JDBC URL, or @NAME for a connection of the project that you are in, which keeps passwords off"
            + " the command line. A file's format follows from its extension. A missing table is made.",
    footer = {
      "%nExamples:",
      "  sluice copy orders.csv orders.jsonl.gz",
      "  sluice copy 'in/*.csv' jdbc:sqlite:shop.db --table orders",
      "  sluice copy @shop paid.csv --query \"select * from orders where status = 'PAID'\"",
      "  sluice copy @old @shop --table orders --mode upsert --keys id"
    })
final class CopyCommand implements Callable<Integer> {
  private static final String SOURCE = "source";
  private static final String TARGET = "target";
  private static final Pattern URL_SCHEME = Pattern.compile("[A-Za-z][\\w+.-]*://");
  private static final Pattern READ_REMEDY =
      Pattern.compile("^copy: read: .*?\\b[Ss]et \"(\\w+)(?:: (\\w+))?\"");
  private static final Pattern DATABASE_FILE = Pattern.compile(".+\\.(db|sqlite3?|duckdb)");

  private final Terminal terminal;

  @Spec private @Nullable CommandSpec command;

  @Parameters(index = "0", paramLabel = "FROM", description = "A file or glob, or a database.")
  private String from = "";

  @Parameters(index = "1", paramLabel = "TO", description = "A file or a database.")
  private String to = "";

  @Option(
      names = {"-t", "--table"},
      paramLabel = "NAME",
      description =
          "The table to read, to write, or both. For a file's rows it defaults to the file's name.")
  private @Nullable String table;

  @Option(
      names = "--to-table",
      paramLabel = "NAME",
      description = "The table to write, where it differs.")
  private @Nullable String toTable;

  @Option(
      names = {"-q", "--query"},
      paramLabel = "SQL",
      description = "A query to read instead of a table.")
  private @Nullable String query;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "For a table: append (default), replace, upsert, update or delete.")
  private @Nullable String mode;

  @Option(
      names = "--keys",
      paramLabel = "COLUMN",
      split = ",",
      description = "The columns that identify a row.")
  private @Nullable List<String> keys;

  @Option(
      names = "--rejects",
      paramLabel = "FILE",
      description = "Takes the rows that do not fit the table, instead of failing.")
  private @Nullable String rejects;

  @Option(
      names = "--read",
      paramLabel = "OPTION=VALUE",
      description = "An option of the read node, as in encoding=windows-1252 or columns.day=date.")
  private Map<String, String> readOptions = new LinkedHashMap<>();

  @Option(
      names = "--write",
      paramLabel = "OPTION=VALUE",
      description = "An option of write or write-table, as in ifExists=append.")
  private Map<String, String> writeOptions = new LinkedHashMap<>();

  @Mixin private ProfileChoice profile = new ProfileChoice();

  CopyCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Foreground foreground = new Foreground(terminal);
    refuseOtherUrl("FROM", from);
    refuseOtherUrl("TO", to);
    refuseBareDatabaseFile(from);
    refuseBareDatabaseFile(to);
    requireSourceDatabase();
    if (query != null && !isDatabase(from)) {
      throw wrongCall("--query needs a database as FROM.");
    }
    if (!isDatabase(from) && !isDatabase(to) && table != null) {
      throw wrongCall("--table needs a database: a URL that starts with jdbc:, or @NAME.");
    }
    Map<String, Object> document = Map.of("steps", List.of(readStep(), writeStep()));
    try (Project project = open()) {
      int status =
          foreground.run(
              project, project.load("copy", document), Map.of(), new Message(), Cause.COMMAND);
      spellRemedy(foreground.failure());
      return status;
    }
  }

  /** An error names an option as a flow would have it. */
  private void spellRemedy(String error) {
    Matcher remedy = READ_REMEDY.matcher(error);
    if (remedy.find()) {
      String value = Objects.requireNonNullElse(remedy.group(2), "VALUE");
      terminal.say("Here that is --read " + remedy.group(1) + "=" + value + ".");
    }
  }

  /** Taken for a file, it would show its password in an error or in the name of a folder. */
  private void refuseOtherUrl(String label, String end) {
    if (URL_SCHEME.matcher(end).lookingAt()) {
      throw wrongCall(
          label
              + " is a URL, but no JDBC URL. Write a database as in"
              + " jdbc:postgresql://HOST/DATABASE?user=NAME&password=SECRET, or as @NAME.");
    }
  }

  private void refuseBareDatabaseFile(String end) {
    boolean hasFormat = (end.equals(from) ? readOptions : writeOptions).containsKey("format");
    if (!isDatabase(end) && !hasFormat && DATABASE_FILE.matcher(end).matches()) {
      String driver = end.endsWith(".duckdb") ? "duckdb" : "sqlite";
      throw wrongCall("Write a database as a URL, such as jdbc:%s:%s".formatted(driver, end));
    }
  }

  /** The driver would make an empty database under a misspelled name. */
  private void requireSourceDatabase() {
    Optional<Path> file = ConnectionSettings.of(SOURCE, from).file(home());
    if (file.filter(Files::notExists).isPresent()) {
      throw wrongCall("There is no database " + file.get() + ".");
    }
  }

  private Project open() {
    ProjectOptions options = terminal.projectOptions(profile.name(), null);
    boolean inProject = isInProject();
    Path home = home();
    Settings settings = inProject ? Settings.read(home, options) : Settings.none();
    for (String end : new LinkedHashSet<>(List.of(from, to))) {
      if (end.startsWith("jdbc:")) {
        settings = settings.withConnection(connection(end), end);
      }
    }
    return Project.open(
        home,
        inProject ? home.resolve(Project.STATE_FOLDER) : userStateFolder(),
        settings,
        options);
  }

  private boolean isInProject() {
    return from.startsWith("@") || to.startsWith("@");
  }

  private Path home() {
    return isInProject() ? Project.homeOf(terminal.folder()) : terminal.folder();
  }

  /** Outside a project, the journal does not belong in whichever folder the user is in. */
  private Path userStateFolder() {
    Map<String, String> environment = terminal.environment();
    Path fallback =
        Path.of(
            environment.getOrDefault("HOME", System.getProperty("user.home")), ".local", "state");
    return Path.of(environment.getOrDefault("XDG_STATE_HOME", fallback.toString()))
        .toAbsolutePath()
        .resolve("sluice");
  }

  private Map<String, Object> readStep() {
    Map<String, Object> options = OptionPairs.nested(readOptions);
    if (!isDatabase(from)) {
      options.put("path", path(from));
      return Map.of("read", options);
    }
    if (query == null && table == null) {
      throw wrongCall("Say what to read, with --table or --query.");
    }
    options.put("connection", connection(from));
    options.put(
        "sql", query != null ? query : "select * from {{ IDENTIFIER(" + Json.write(table) + ") }}");
    return Map.of("query", options);
  }

  private Map<String, Object> writeStep() {
    Map<String, Object> options = OptionPairs.nested(writeOptions);
    if (!isDatabase(to)) {
      if (mode != null || keys != null || rejects != null || toTable != null) {
        throw wrongCall("--mode, --keys, --rejects and --to-table need a database as TO.");
      }
      options.put("path", path(to));
      return Map.of("write", options);
    }
    options.put("connection", connection(to));
    options.put("table", verbatim(targetTable()));
    options.putIfAbsent("mode", mode);
    options.putIfAbsent("keys", keys);
    options.putIfAbsent("rejects", rejects == null ? null : path(rejects));
    return Map.of("write-table", options);
  }

  private String targetTable() {
    String named = toTable != null ? toTable : table;
    if (named != null) {
      return named;
    }
    String stem = from.replaceFirst(".*[/\\\\]", "").replaceFirst("(\\.\\w+)(\\.gz)?$", "");
    if (isDatabase(from) || !stem.matches("[\\p{L}\\p{N}_ -]+")) {
      throw wrongCall("Name the table to write, with --table.");
    }
    return stem;
  }

  private static boolean isDatabase(String end) {
    return end.startsWith("jdbc:") || end.startsWith("@");
  }

  /** One URL at both ends is one connection, so the copy cannot wait for itself. */
  private String connection(String end) {
    if (end.startsWith("@")) {
      return end.substring(1);
    }
    return end.equals(from) ? SOURCE : TARGET;
  }

  private String path(String file) {
    return verbatim(terminal.folder().resolve(file).toString());
  }

  /** An expression for text, whatever braces that holds. */
  private static String verbatim(String text) {
    return "{{ " + Json.write(text) + " }}";
  }

  private ParameterException wrongCall(String message) {
    return new ParameterException(Objects.requireNonNull(command).commandLine(), message);
  }
}
