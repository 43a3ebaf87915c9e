package dev.sluice.nodes.sql.cron;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.RowSource;
import dev.sluice.nodes.sql.cron.fetch.Walk;

/** A walk's result in some form. A row's line is the number of its root, from 1. */
abstract sealed class WalkedRows implements RowSource permits TextRows, TreeRows {
  final Walk walk;
  private final Runnable atEnd;

  WalkedRows(Walk walk, Runnable atEnd) {
    this.walk = walk;
    this.atEnd = atEnd;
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
  public final void close() {
    try {
      walk.close();
    } finally {
      atEnd.run();
    }
  }
}
