package dev.sluice.api.option;

import dev.sluice.api.FlowException;
import dev.sluice.api.Scope;
import java.nio.file.Path;

/** Reads YAML files of {@linkplain Option options}, as a {@linkplain Scope#service service}. */
public interface OptionFiles {
  /**
   * Reads a file as a record of options. Blocks.
   *
   * @param owner what errors call the record
   * @throws FlowException with every mistake and its line
   */
  <T extends Record> T read(Path file, Class<T> type, String owner);
}
