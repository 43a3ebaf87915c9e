package dev.sluice.nodes.core.script;

import dev.sluice.nodes.core.script.graal.Thrown;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Where an error arose: in a node's code, in a module from {@code lib}, or in a call between. */
record Whereabouts(Program.@Nullable Place inNode, Thrown.@Nullable Frame inModule) {
  static Whereabouts of(Thrown thrown, @Nullable Program program) {
    return new Whereabouts(
        program == null ? null : program.placeOf(thrown).orElse(null),
        thrown.frames().stream()
            .filter(frame -> frame.source().startsWith("lib/"))
            .findFirst()
            .orElse(null));
  }

  /** What follows the error's text. */
  @Override
  public String toString() {
    StringJoiner places = new StringJoiner(", ", " (", ")").setEmptyValue("");
    if (inNode != null) {
      places.add(inNode.toString());
    }
    if (inModule != null) {
      places.add("in " + inModule.source() + ":" + inModule.line());
    }
    return places.toString();
  }
}
