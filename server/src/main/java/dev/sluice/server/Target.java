package dev.sluice.server;

import dev.sluice.api.FlowException;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.project.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a server runs.
 *
 * @param home the project's folder
 * @param adminFile the file that the Admin API reads and writes
 * @param named the flow file that the user has named, if any; the project's others do not start
 */
public record Target(Path home, Path adminFile, @Nullable Path named) {
  private static final String USUAL_FILE = "flows.json";

  /** Looks at a project, a Node-RED user folder or a flow file. */
  public static Target of(Path path) {
    Path given = path.toAbsolutePath().normalize();
    Path home = Project.homeOf(given);
    if (Files.isDirectory(given) || given.endsWith(Settings.FILE)) {
      return new Target(home, adminFileIn(home), null);
    }
    return new Target(home, given.toString().endsWith(".json") ? given : adminFileIn(home), given);
  }

  /** Older versions of Node-RED name the file after the machine. */
  private static Path adminFileIn(Path home) {
    Path usual = home.resolve(USUAL_FILE);
    if (Files.exists(usual)) {
      return usual;
    }
    try (Stream<Path> files = Files.list(home)) {
      List<String> names =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.matches("flows_.+(?<!_cred)\\.json"))
              .sorted()
              .toList();
      if (names.size() > 1) {
        throw new InvalidFlowException(
            Place.of(home.toString()),
            "Name the file to serve: " + String.join(" or ", names) + ".");
      }
      return names.isEmpty() ? usual : home.resolve(names.get(0));
    } catch (IOException e) {
      throw FlowException.io("list", home, e);
    }
  }

  /** The files to run, as they are now. */
  List<Path> files(Project project) {
    Stream<Path> others = named == null ? project.flowFiles().stream() : Stream.of(named);
    return Stream.concat(Stream.of(adminFile), others).distinct().filter(Files::exists).toList();
  }
}
