package dev.sluice.cluster;

import dev.sluice.engine.orders.Order;
import java.util.Locale;

/**
 * The task queues of one version of a flow file. Work may wait for that of a later lane, so they
 * share no slots.
 */
enum Lane {
  RUNS,
  BATCHES,
  RANGES;

  static Lane of(Order.Kind kind) {
    return switch (kind) {
      case LEAD, JOB, TICK -> RUNS;
      case BATCH -> BATCHES;
      case RANGE -> RANGES;
    };
  }

  String queueOf(String fileQueue) {
    return fileQueue + "/" + name().toLowerCase(Locale.ROOT);
  }
}
