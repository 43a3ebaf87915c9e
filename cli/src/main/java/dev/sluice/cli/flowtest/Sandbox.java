package dev.sluice.cli.flowtest;

import dev.sluice.api.FlowException;
import dev.sluice.api.ProjectFolder;
import dev.sluice.engine.document.Problem;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowFile;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.project.ProjectOptions;
import dev.sluice.engine.project.Settings;
import dev.sluice.jdbc.ConnectionSettings;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * A folder that stands in for the whole file system. It holds the project's flows and the files
 * that belong to them, but none of its data or state, and a database for each connection.
 */
final class Sandbox {
  private static final String SQLITE = "jdbc:sqlite:";
  private static final String DUCKDB = "jdbc:duckdb:";
  private static final String STAGING = Project.STATE_FOLDER + "/staging/";

  private final Path realHome;
  private final ProjectFolder folder;
  private final Path root;
  private final TestFile file;
  private final Map<String, String> environment;
  private final Settings settings;
  private final List<FlowFile> flowFiles = new ArrayList<>();

  Sandbox(Path realHome, Path root, TestFile file, Map<String, String> environment)
      throws IOException {
    this.realHome = realHome;
    this.root = root;
    this.file = file;
    this.environment = new HashMap<>(environment);
    this.environment.putAll(file.environment());
    this.folder =
        new ProjectFolder(new ProjectFolder(root, root).resolve(realHome.toString()), root);
    Files.createDirectories(folder.path());
    Settings real = Settings.read(realHome, options(null, line -> {}));
    Settings swapped = swapConnections(real);
    copySources(swapped);
    this.settings =
        new Settings(
            swapped.connections(), swapped.others(), faultsOfServers(real), swapped.general());
  }

  /** Those of the connections that flows use as a mail server, a broker or the like. */
  private Map<String, List<Problem>> faultsOfServers(Settings real) {
    Map<String, List<Problem>> faults = new HashMap<>(real.faults());
    faults
        .keySet()
        .retainAll(
            flowFiles.stream()
                .flatMap(read -> read.flows().stream())
                .flatMap(flow -> flow.connections().stream())
                .filter(use -> use.type() != null)
                .map(Flow.Reference::name)
                .toList());
    return faults;
  }

  /** A server's missing password stops only a step that the test allows to go there. */
  private FlowFile withoutFaultyServers(FlowFile read) {
    return read.withFlows(
        read.flows().stream()
            .map(flow -> flow.withoutConnections(settings.faults().keySet()))
            .toList());
  }

  private ProjectOptions options(@Nullable Instant now, Consumer<LogLine> log) {
    return new ProjectOptions(file.profile(), environment, now, true, log);
  }

  private Settings swapConnections(Settings real) {
    Map<String, ConnectionSettings> swapped = new LinkedHashMap<>();
    real.faults().keySet().forEach(name -> swapped.put(name, inSandbox(name, SQLITE, false)));
    for (ConnectionSettings connection : real.connections()) {
      String kind = connection.url().startsWith(DUCKDB) ? DUCKDB : SQLITE;
      boolean temporary = connection.url().startsWith(kind) && connection.file(realHome).isEmpty();
      swapped.put(
          connection.name(),
          temporary
              ? ConnectionSettings.of(connection.name(), kind)
              : inSandbox(connection.name(), kind, connection.fresh()));
    }
    file.connections().forEach((name, choice) -> swapped.put(name, chosen(name, choice, real)));
    Settings.Document general = real.general().withLocalState(real.general().onFailure());
    return new Settings(List.copyOf(swapped.values()), real.others(), Map.of(), general);
  }

  private ConnectionSettings inSandbox(String name, String kind, boolean fresh) {
    String url = kind + "test-" + name.replaceAll("\\W", "_") + ".db";
    return new ConnectionSettings(name, url, null, null, fresh, true, false, Map.of());
  }

  private ConnectionSettings chosen(String name, String choice, Settings real) {
    if (choice.equals("sqlite") || choice.equals("duckdb")) {
      return inSandbox(name, "jdbc:" + choice + ":", false);
    }
    String url =
        choice.matches("\\$\\{\\w+}")
            ? environment.getOrDefault(choice.substring(2, choice.length() - 1), "")
            : choice;
    if (!url.startsWith("jdbc:") || url.startsWith(SQLITE) || url.startsWith(DUCKDB)) {
      throw new FlowException(
          "connections."
              + name
              + " must be sqlite, duckdb, a server's JDBC URL, or ${NAME} for a variable that holds one.");
    }
    if (real.connections().stream()
        .anyMatch(own -> withoutOptions(own.url()).equals(withoutOptions(url)))) {
      throw new FlowException(
          "connections." + name + " is one of the project's real databases. Name a throwaway one.");
    }
    return ConnectionSettings.of(name, url);
  }

  private static String withoutOptions(String url) {
    return url.replaceFirst("\\?.*", "");
  }

  /** The real flows are only read, with a state folder that is the sandbox's. */
  private void copySources(Settings swapped) throws IOException {
    try (Project real = Project.open(realHome, stateFolder(), swapped, options(null, line -> {}))) {
      real.rewrite(
          read -> {
            flowFiles.add(read);
            return read;
          });
      real.check();
      for (Path flowFile : real.flowFiles()) {
        copy(flowFile, resolve(flowFile.toString()));
      }
    }
    for (Path source :
        flowFiles.stream()
            .flatMap(read -> read.flows().stream())
            .flatMap(this::sourcesOf)
            .distinct()
            .toList()) {
      copy(source, resolve(source.toString()));
    }
    if (Files.isDirectory(realHome.resolve("lib"))) {
      bring("lib", "lib");
    }
  }

  /** A template comes with its folder, which has its styles and pictures. */
  private Stream<Path> sourcesOf(Flow flow) {
    return flow.files().stream()
        .map(
            named -> {
              Path parent = Objects.requireNonNull(named.getParent());
              return parent.startsWith(realHome) && !parent.equals(realHome) ? parent : named;
            });
  }

  /** Copies a file or folder of the real project. */
  void bring(String source, String target) throws IOException {
    copy(real(source), resolve(target));
  }

  /** Links are followed, so that nothing in the sandbox leads to a real file. */
  private void copy(Path source, Path target) throws IOException {
    try (Stream<Path> found = Files.walk(source, FileVisitOption.FOLLOW_LINKS)) {
      for (Path each : found.toList()) {
        Path relative = source.relativize(each);
        Path copy = target.resolve(relative.toString());
        if (each.startsWith(realHome.resolve(Project.STATE_FOLDER))) {
          continue;
        }
        if (Files.isDirectory(each)) {
          Files.createDirectories(copy);
        } else {
          PathUtils.createParentDirectories(copy);
          try (InputStream content = Files.newInputStream(each)) {
            Files.copy(content, copy, StandardCopyOption.REPLACE_EXISTING);
          }
        }
      }
    }
  }

  /** A file or folder of the real project, which must exist. */
  Path real(String name) {
    Path path = realHome.resolve(name).normalize();
    if (!Files.exists(path)) {
      throw new FlowException(
          "The project has no " + name + ". A relative path starts in the project's folder.");
    }
    return path;
  }

  Path resolve(String name) {
    return folder.resolve(name);
  }

  Path home() {
    return folder.path();
  }

  private Path stateFolder() {
    return home().resolve(Project.STATE_FOLDER);
  }

  /** The flow files as they are written. */
  List<FlowFile> flowFiles() {
    return flowFiles;
  }

  /** Text with paths as a test writes them: relative to the project, or else absolute. */
  String unroot(String text) {
    return text.replace(home() + File.separator, "").replace(root.toString(), "");
  }

  Project open(@Nullable Instant now, Consumer<LogLine> log, UnaryOperator<FlowFile> rewriting) {
    return open(settings, options(now, log), read -> rewriting.apply(withoutFaultyServers(read)));
  }

  /**
   * Opens the project so that its temporary connections show what the last run has left. A look
   * that fails, as for an absent table, must not start the {@code onFailure} flow.
   */
  Project openForLooking() throws IOException {
    Files.createDirectories(home().resolve(STAGING));
    List<ConnectionSettings> connections = new ArrayList<>(settings.connections());
    if (connections.stream().noneMatch(connection -> connection.name().equals("temp"))) {
      connections.add(ConnectionSettings.of("temp", SQLITE));
    }
    connections.replaceAll(Sandbox::kept);
    return open(
        new Settings(connections, settings.others(), Map.of(), settings.general().isolated()),
        options(null, line -> {}),
        UnaryOperator.identity());
  }

  private static ConnectionSettings kept(ConnectionSettings connection) {
    boolean temporary = connection.url().equals(SQLITE) || connection.url().equals(DUCKDB);
    String file = temporary ? STAGING + connection.name() + ".db" : "";
    return ConnectionSettings.of(connection.name(), connection.url() + file);
  }

  private Project open(Settings chosen, ProjectOptions options, UnaryOperator<FlowFile> rewriting) {
    Project project = Project.open(home(), stateFolder(), chosen, options);
    project.provide(ProjectFolder.class, folder);
    project.rewrite(rewriting);
    return project;
  }
}
