package dev.sluice.api.option;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import java.util.Optional;

/** An {@link Expression} that gives text. */
public interface Text {
  String render(Message message, Scope scope);

  /** The text, if it is the same for every message. */
  default Optional<String> constant() {
    return Optional.empty();
  }
}
