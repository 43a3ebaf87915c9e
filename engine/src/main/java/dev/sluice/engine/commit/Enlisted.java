package dev.sluice.engine.commit;

import dev.sluice.api.transaction.Participant;
import dev.sluice.api.transaction.Resource;
import dev.sluice.api.transaction.Savepoint;
import dev.sluice.jdbc.Session;

/** A resource that takes part in a transaction. */
public record Enlisted(Resource<?> resource, Participant participant) {

  /** A temporary database ends with its run, so even what it has committed counts. */
  public boolean holdsData() {
    return resource.isOnePerRun() || participant.hasUncommittedWrites();
  }

  /** Whether it is a database in which a commit would leave something behind. */
  public boolean hasLastingWrites() {
    return !resource.isOnePerRun()
        && participant instanceof Session
        && participant.hasUncommittedWrites();
  }

  /** Whether the next run could go on in its transaction, and undo just its own work. */
  public boolean canBeShared() {
    return !resource.isOnePerRun()
        && participant instanceof Session session
        && session.dialect().hasSavepoints();
  }

  /** Readies one that {@link #canBeShared} for the next run. */
  public Savepoint resume(boolean mayHold) {
    return ((Session) participant).resume(mayHold);
  }

  public void spoolReader() {
    if (participant instanceof Session session) {
      session.spoolReader();
    }
  }

  public boolean isSpoiled() {
    return participant instanceof Session session && session.isSpoiled();
  }
}
