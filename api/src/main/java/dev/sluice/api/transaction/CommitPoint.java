package dev.sluice.api.transaction;

import dev.sluice.api.Scope;
import dev.sluice.api.node.DatabaseStep;

/** A {@linkplain Scope#service service} for a {@link DatabaseStep} that cannot help committing. */
public interface CommitPoint {
  /** Commits the run's open work: databases, then written files. Blocks. */
  void commit();
}
