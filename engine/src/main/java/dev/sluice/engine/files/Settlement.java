package dev.sluice.engine.files;

import java.util.Optional;

/** What {@link Recovery} needs from databases and the state store. */
public interface Settlement {

  /** What a receipt holds, if its transaction was committed. */
  Optional<String> find(Intent.Receipt receipt);

  void apply(String pending);

  void remove(Intent.Receipt receipt);
}
