package dev.sluice.engine.option;

import dev.sluice.api.option.OptionFiles;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.engine.document.Element;
import dev.sluice.engine.document.Problems;
import dev.sluice.engine.document.YamlReader;
import java.nio.file.Path;
import java.util.Objects;

/** Reads files of options by the rules of a flow's steps. */
public final class YamlOptionFiles implements OptionFiles {
  private final Path home;

  public YamlOptionFiles(Path home) {
    this.home = home;
  }

  @Override
  public <T extends Record> T read(Path file, Class<T> type, String owner) {
    Problems problems = new Problems();
    Element document = YamlReader.read(file, RunFiles.display(home, file), problems);
    T options = document == null ? null : RecordType.of(type).bind(document, owner, () -> problems);
    problems.throwIfAny();
    return Objects.requireNonNull(options);
  }
}
