package dev.sluice.engine.project;

import dev.sluice.api.FileStamp;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.api.value.Json;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.graph.FlowSource;
import dev.sluice.engine.orders.Cluster;
import dev.sluice.engine.state.Mark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells the versions of a flow file apart, whatever machine they are on. Needs a lock around it.
 */
final class FileVersions {
  private static final int DIGITS = 12;

  private final FlowFiles files;
  private final Path home;

  /** The templates and configs, as they were when {@link #last} was made. */
  private final Map<Path, FileStamp> stamps = new HashMap<>();

  private @Nullable List<Cluster.ServedFile> last;

  FileVersions(FlowFiles files, Path home) {
    this.files = files;
    this.home = home;
  }

  /** Comes with each change to the flow files. */
  void forget() {
    last = null;
  }

  /** Files as a cluster knows them. A flow's name that several have belongs to the first. */
  List<Cluster.ServedFile> of(Collection<FlowSource> sources) {
    if (last != null && stamps.keySet().stream().allMatch(this::isUnchanged)) {
      return last;
    }
    forget();
    stamps.clear();
    Set<String> taken = new HashSet<>();
    last =
        sources.stream()
            .sorted(Comparator.comparing(source -> source.file().name()))
            .map(source -> of(source, taken))
            .toList();
    return last;
  }

  private boolean isUnchanged(Path file) {
    return FileStamp.of(file).equals(stamps.get(file));
  }

  /** Layout and comments do not count. */
  private Cluster.ServedFile of(FlowSource source, Set<String> takenNames) {
    Map<String, String> parts = new TreeMap<>();
    add(source, parts);
    List<Flow> flows =
        source.file().flows().stream().filter(flow -> takenNames.add(flow.name())).toList();
    return new Cluster.ServedFile(
        source.file().name(),
        Mark.hash(Json.write(parts)).substring(0, DIGITS),
        flows.stream().map(Flow::name).collect(Collectors.toSet()),
        flows.stream().filter(Flow::listens).map(Flow::name).collect(Collectors.toSet()));
  }

  /** The flows that it calls, and the templates and configs that it names, are part of it. */
  private void add(FlowSource source, Map<String, String> parts) {
    if (parts.putIfAbsent(source.file().name(), Json.write(source.document().value())) != null) {
      return;
    }
    for (Flow flow : source.file().flows()) {
      flow.files().forEach(file -> parts.put(RunFiles.display(home, file), digest(file)));
      for (Flow.Reference call : flow.calls()) {
        for (Path called : files.filesByName().getOrDefault(call.name(), List.of())) {
          addIfReadable(called, parts);
        }
      }
    }
  }

  private void addIfReadable(Path called, Map<String, String> parts) {
    if (files.current(called).file() != null) {
      add(files.source(called), parts);
    }
  }

  private String digest(Path file) {
    stamps.putIfAbsent(file, FileStamp.of(file));
    try {
      return UUID.nameUUIDFromBytes(Files.readAllBytes(file)).toString();
    } catch (IOException e) {
      // If it is there, it is tried again next time.
      stamps.put(file, FileStamp.MISSING);
      return "unreadable";
    }
  }
}
