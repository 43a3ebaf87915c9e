package dev.sluice.nodes.sql.cron.config;

import dev.sluice.api.FlowException;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.option.ProjectFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A config on disk. It is checked when its flow loads, and read again when it has changed. */
public final class ConfigFile {
  private final Path path;
  private final String name;
  private final Map<String, String> constants;
  private byte[] content = {};
  private volatile @Nullable CronConfig config;

  private ConfigFile(Path path, String name, Map<String, String> constants) {
    this.path = path;
    this.name = name;
    this.constants = constants;
  }

  public static ConfigFile fromFile(ProjectFile file) {
    ConfigFile read = new ConfigFile(file.path(), file.name(), file.constants());
    try {
      read.take(read.bytes(), file::report);
    } catch (FlowException e) {
      throw new OptionException(e.getMessage());
    }
    CronConfig config = read.config;
    if (config != null && !CronConfig.VARIABLE_IN_ALIAS.matcher(config.alias().value()).find()) {
      file.usesConnection(config.alias().value(), config.alias().line());
    }
    return read;
  }

  private byte[] bytes() {
    try {
      return Files.readAllBytes(path);
    } catch (IOException e) {
      throw FlowException.io("read", name, e);
    }
  }

  private void take(byte[] newContent, BiConsumer<Integer, String> report) {
    content = newContent;
    CronConfig parsed = parse(name, content, constants, report);
    if (parsed != null) {
      config = parsed;
    }
  }

  /**
   * Reads a config, or gives null if it has mistakes.
   *
   * @param report hears of each with its line, which is 0 for the whole file
   */
  public static @Nullable CronConfig parse(
      String name,
      byte[] content,
      Map<String, String> constants,
      BiConsumer<Integer, String> report) {
    Mistakes mistakes = new Mistakes();
    CronConfig parsed = new ConfigReader(content, name, constants, mistakes).read();
    mistakes.list().forEach(mistake -> report.accept(mistake.line(), mistake.text()));
    return parsed;
  }

  /** The file's name, as users read it. */
  public String name() {
    return name;
  }

  /** The latest version that was sound. */
  public CronConfig latest() {
    return Objects.requireNonNull(config);
  }

  /**
   * Looks at the file again. Like a flow, a version with mistakes leaves the one before in use.
   * Blocks.
   *
   * @param report hears once of each mistake in a new version
   */
  public synchronized CronConfig refresh(Consumer<String> report) {
    byte[] now = bytes();
    if (!Arrays.equals(now, content)) {
      take(
          now,
          (line, mistake) -> {
            String place = line == 0 ? name : name + ":" + line;
            report.accept(place + ": " + mistake + " The version before stays in use.");
          });
    }
    return latest();
  }
}
