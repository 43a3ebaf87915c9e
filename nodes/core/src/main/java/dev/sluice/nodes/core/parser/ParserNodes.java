package dev.sluice.nodes.core.parser;

import dev.sluice.api.node.NodeLibrary;
import java.util.List;

/** Nodes that turn text into values and back. */
public final class ParserNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(Csv.class, Html.class, JsonConverter.class, Xml.class, Yaml.class);
  }
}
