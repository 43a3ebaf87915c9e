package dev.sluice.api.progress;

/** The {@linkplain dev.sluice.api.Scope#service service} that tells of a run's input. */
public interface RunInput {
  /**
   * Whether the next run gets other data, as after a trigger, with a position, or where the flow
   * takes files away. What this run sets aside is then not found again.
   */
  boolean comesOnce();
}
