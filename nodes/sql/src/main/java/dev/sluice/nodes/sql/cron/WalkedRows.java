package dev.sluice.nodes.sql.cron;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.RowSource;
import dev.sluice.nodes.sql.cron.fetch.Walk;

/** A walk's result in some form. A row's line is the number of its root, from 1. */
abstract sealed class WalkedRows implements RowSource permits TextRows, TreeRows {
  final Walk walk;
  private final Ending ending;

  /** What to do once the connection is free, and once a step has had all the rows. */
  record Ending(Runnable closed, Runnable delivered) {}

  WalkedRows(Walk walk, Ending ending) {
    this.walk = walk;
    this.ending = ending;
  }

  /** A select may call functions that write, or fail at a late row. */
  @Override
  public final void skip() {
    Batch batch;
    do {
      batch = next();
    } while (batch != null);
  }

  @Override
  public final void delivered() {
    ending.delivered().run();
  }

  @Override
  public final void close() {
    try {
      walk.close();
    } finally {
      ending.closed().run();
    }
  }
}
