package dev.sluice.engine.project;

import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.engine.document.Element;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.document.Problem;
import dev.sluice.engine.document.Problems;
import dev.sluice.engine.document.YamlReader;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.NodeCatalog;
import dev.sluice.engine.graph.YamlNotation;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds, reads and cross-checks a project's flows. Each file is read once, and only when it is
 * needed.
 */
final class FlowFiles {
  static final String FOLDER = "flows";

  private final Path home;
  private final NodeCatalog catalog;
  private final Set<String> connections;
  private final Map<String, List<Problem>> connectionFaults;
  private final Map<Path, Loaded> loaded = new HashMap<>();
  private final Map<String, Flow> sound = new HashMap<>();
  private @Nullable Map<String, List<Path>> filesByName;

  private record Loaded(@Nullable Flow flow, List<Problem> problems) {}

  FlowFiles(
      Path home,
      NodeCatalog catalog,
      Set<String> connections,
      Map<String, List<Problem>> connectionFaults) {
    this.home = home;
    this.catalog = catalog;
    this.connections = connections;
    this.connectionFaults = connectionFaults;
  }

  /** The flow in a file, if it and the flows that it calls have no problem. */
  synchronized Flow load(Path file) {
    Problems problems = new Problems();
    Flow flow = check(file, new HashSet<>(), problems);
    problems.throwIfAny();
    return Objects.requireNonNull(flow);
  }

  /** Like {@link #load(Path)}, for a flow that stands in no file. */
  synchronized Flow load(Element document, String name) {
    Problems problems = new Problems();
    Flow flow = YamlNotation.read(document, name, catalog, problems);
    checkReferences(flow, new HashSet<>(), problems);
    problems.throwIfAny();
    return flow;
  }

  synchronized Flow named(String name) {
    return sound.computeIfAbsent(name, unused -> load(fileOf(name)));
  }

  /** The problems of all flows and connections. */
  synchronized List<Problem> checkAll() {
    Problems problems = new Problems();
    Set<Path> seen = new HashSet<>();
    filesByName()
        .forEach(
            (name, files) -> {
              files.forEach(file -> check(file, seen, problems));
              if (files.size() > 1) {
                problems.add(Place.of(display(files.get(1))), ambiguous(name, files));
              }
            });
    connectionFaults.values().forEach(problems::addAll);
    return problems.list();
  }

  private @Nullable Flow check(Path file, Set<Path> seen, Problems problems) {
    Loaded read = loaded.computeIfAbsent(file, this::read);
    if (seen.add(file)) {
      problems.addAll(read.problems());
      if (read.flow() != null) {
        checkReferences(read.flow(), seen, problems);
      }
    }
    return read.flow();
  }

  private Loaded read(Path file) {
    Problems problems = new Problems();
    Element document = YamlReader.read(file, display(file), problems);
    Flow flow =
        document == null ? null : YamlNotation.read(document, defaultName(file), catalog, problems);
    return new Loaded(flow, problems.list());
  }

  private void checkReferences(Flow flow, Set<Path> seen, Problems problems) {
    for (Flow.Reference use : flow.connections()) {
      List<Problem> faults = connectionFaults.get(use.name());
      if (faults != null) {
        problems.addAll(faults);
      } else if (!connections.contains(use.name())) {
        String hint = Suggestions.forName(use.name(), connections);
        problems.add(
            use.place(),
            "There is no connection \"" + use.name() + "\" in " + Settings.FILE + "." + hint);
      }
    }
    for (Flow.Reference call : flow.calls()) {
      try {
        check(fileOf(call.name()), seen, problems);
      } catch (FlowException e) {
        problems.add(call.place(), e.getMessage());
      }
    }
  }

  private Path fileOf(String name) {
    List<Path> files = filesByName().get(name);
    if (files == null) {
      throw new FlowException(
          "There is no flow \"" + name + "\"." + Suggestions.forName(name, filesByName().keySet()));
    }
    if (files.size() > 1) {
      throw new FlowException(ambiguous(name, files));
    }
    return files.get(0);
  }

  private String ambiguous(String name, List<Path> files) {
    return display(files.get(0))
        + " and "
        + display(files.get(1))
        + " are both named \""
        + name
        + "\". Give one another \"name\".";
  }

  private Map<String, List<Path>> filesByName() {
    if (filesByName == null) {
      Map<String, List<Path>> found = new TreeMap<>();
      for (Path file : files()) {
        String name =
            YamlNotation.nameOf(
                YamlReader.read(file, display(file), new Problems()), defaultName(file));
        found.computeIfAbsent(name, unused -> new ArrayList<>()).add(file);
      }
      filesByName = found;
    }
    return filesByName;
  }

  /** The files in the flows folder or, in a project without one, at the top. */
  List<Path> files() {
    boolean hasFolder = Files.isDirectory(home.resolve(FOLDER));
    Path folder = hasFolder ? home.resolve(FOLDER) : home;
    try (Stream<Path> files =
        Files.walk(folder, hasFolder ? Integer.MAX_VALUE : 1, FileVisitOption.FOLLOW_LINKS)) {
      return files.filter(FlowFiles::isFlowFile).sorted().toList();
    } catch (IOException e) {
      throw FlowException.io("list", folder, e);
    }
  }

  private static boolean isFlowFile(Path file) {
    String name = file.getFileName() == null ? "" : file.getFileName().toString();
    return name.matches("[^.].*\\.ya?ml")
        && !name.equals(Settings.FILE)
        && Files.isRegularFile(file);
  }

  private static String defaultName(Path file) {
    return file.getFileName().toString().replaceFirst("\\.[^.]*$", "");
  }

  private String display(Path file) {
    return RunFiles.display(home, file);
  }
}
