package dev.sluice.api.node;

import java.time.Clock;

/** A node that has something to tell in {@code sluice check}, though nothing is wrong with it. */
public interface Explained {

  /** One line, given the time in the project's zone. */
  String explain(Clock clock);
}
