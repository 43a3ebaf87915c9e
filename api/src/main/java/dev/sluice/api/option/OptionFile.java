package dev.sluice.api.option;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;

/**
 * A path to a YAML file that holds a record of {@linkplain Option options}. A constant path is
 * checked when the flow loads.
 */
public interface OptionFile<T extends Record> {
  /** Reads the file as it is now. Blocks, and fails with every mistake and its line. */
  T read(Message message, Scope scope);
}
