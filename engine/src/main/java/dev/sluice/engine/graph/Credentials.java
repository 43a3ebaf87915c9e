package dev.sluice.engine.graph;

import java.util.Map;

/** The credentials that go with a JSON flow file. */
public interface Credentials {
  Credentials NONE = nodeId -> Map.of();

  /** Those of a node, tab, group or subflow. */
  Map<String, Object> of(String id);
}
