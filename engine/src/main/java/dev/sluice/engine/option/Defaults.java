package dev.sluice.engine.option;

import dev.sluice.engine.document.Element;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.document.Problems;
import dev.sluice.engine.document.YamlReader;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads the defaults of options, each once. */
final class Defaults {
  private static final Map<String, Element> PARSED = new ConcurrentHashMap<>();

  private Defaults() {}

  static @Nullable Object parse(String yaml) {
    return PARSED.computeIfAbsent(yaml, Defaults::read).value();
  }

  private static Element read(String yaml) {
    Problems problems = new Problems();
    Element parsed = YamlReader.read("default", yaml, problems);
    // A default such as "," or "*.csv" is plain text that YAML would want quoted.
    return parsed == null || problems.count() > 0 ? Element.of(yaml, Place.of("default")) : parsed;
  }
}
