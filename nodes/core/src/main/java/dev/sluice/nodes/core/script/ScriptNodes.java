package dev.sluice.nodes.core.script;

import dev.sluice.api.node.NodeLibrary;
import java.util.List;

/** The function node, which runs JavaScript. */
public final class ScriptNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(FunctionNode.class);
  }
}
