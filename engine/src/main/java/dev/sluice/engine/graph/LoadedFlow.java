package dev.sluice.engine.graph;

/** A flow with the file that it needs around it. */
public record LoadedFlow(FlowFile file, Flow flow) {
  public String name() {
    return flow.name();
  }
}
