package dev.sluice.api;

import dev.sluice.api.node.DatabaseStep;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.transaction.Databases;
import dev.sluice.api.transaction.Participant;
import dev.sluice.api.transaction.Resource;
import dev.sluice.api.transaction.RunFiles;
import java.time.Clock;

/**
 * What a node may ask of the run that its message belongs to. It stays valid while rows that the
 * node made are being read.
 */
public interface Scope {
  /** What expressions can refer to, besides the message. */
  Variables variables();

  /** The time, in the project's zone. */
  Clock clock();

  /** The files as this run sees them. Blocks. */
  RunFiles files();

  /** Makes a source into a payload. The engine spools it when it must, and always closes it. */
  Rows rows(RowSource source);

  /**
   * Joins a resource to the run's transaction on first use, and returns the same participant from
   * then on. Call it at each use, from a {@link DatabaseStep}: it also sets savepoints. Blocks.
   */
  <T extends Participant> T enlist(Resource<T> resource);

  /** Something that the whole project shares, such as {@link Databases}. */
  <T> T service(Class<T> type);

  void log(LogLevel level, String text);
}
