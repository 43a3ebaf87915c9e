package dev.sluice.nodes.sql.cron.config;

import java.util.ArrayList;
import java.util.List;

/** Collects what is wrong with a config, so that all of it is reported together. */
final class Mistakes {
  private final List<Mistake> found = new ArrayList<>();

  /** A problem on a line, or with 0 in the file as a whole. */
  record Mistake(int line, String text) {}

  void add(int line, String text) {
    found.add(new Mistake(line, text));
  }

  void add(Property property, String text) {
    add(property.line(), property.key() + ": " + text);
  }

  List<Mistake> list() {
    return List.copyOf(found);
  }
}
