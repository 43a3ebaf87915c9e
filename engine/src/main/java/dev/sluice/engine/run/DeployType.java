package dev.sluice.engine.run;

/** Which nodes restart when a flow file changes. */
public enum DeployType {
  FULL,
  /** Those of each tab that has changed. */
  FLOWS,
  /** Those that have changed. */
  NODES
}
