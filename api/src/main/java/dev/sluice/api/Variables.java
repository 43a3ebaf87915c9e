package dev.sluice.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values around a message. Callers must not change what they are given. */
public interface Variables {
  Map<String, Object> parameters();

  Map<String, Object> globals();

  @Nullable String environment(String name);

  /** {@code pipeline} and {@code execution}: facts about the flow and the run. */
  Map<String, Object> metadata();

  SessionFields session();
}
