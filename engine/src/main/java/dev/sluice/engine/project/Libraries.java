package dev.sluice.engine.project;

import dev.sluice.api.FlowException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The jars in a project's {@code lib} folder: JDBC drivers and node plug-ins. */
final class Libraries {
  private Libraries() {}

  static URLClassLoader open(Path home) {
    Path folder = home.resolve("lib");
    List<URL> jars = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
          jars.add(jar.toUri().toURL());
        }
      } catch (IOException e) {
        throw FlowException.io("list", folder, e);
      }
    }
    return new URLClassLoader("lib", jars.toArray(URL[]::new), Libraries.class.getClassLoader());
  }
}
