package dev.sluice.engine.files;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;

/** The changes that one scope can undo. Unlike savepoints, layers may end in any order. */
public final class Layer {
  /** The files that have, or had, a change of this layer. */
  final Set<Path> targets = new LinkedHashSet<>();
}
