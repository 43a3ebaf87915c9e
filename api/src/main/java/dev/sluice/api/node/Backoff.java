package dev.sluice.api.node;

import java.time.Duration;

/** Pauses that grow with each failure. */
public record Backoff(Duration first, double factor, Duration longest) {

  /** The pause after a failure, counted from 1. It is never shorter than the first. */
  public Duration after(int failures) {
    double grown = first.toMillis() * Math.pow(factor, failures - 1);
    long capped = (long) Math.min(grown, (double) longest.toMillis());
    return Duration.ofMillis(Math.max(capped, first.toMillis()));
  }
}
