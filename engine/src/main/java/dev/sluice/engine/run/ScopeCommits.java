package dev.sluice.engine.run;

import dev.sluice.api.transaction.CommitPoint;

/** Lets a step commit from its worker. */
record ScopeCommits(RunScope scope) implements CommitPoint {
  @Override
  public void commit() {
    scope.nearestOpen().commit();
  }
}
