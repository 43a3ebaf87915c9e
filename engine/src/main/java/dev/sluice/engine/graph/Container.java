package dev.sluice.engine.graph;

import dev.sluice.api.node.NodeInfo;
import dev.sluice.api.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A tab, group or subflow instance: what nodes stand in, and where their environment comes from.
 */
public final class Container {
  private static final String PARENT = "$parent.";

  /** The kinds, and the project around them all. */
  public enum Kind {
    PROJECT,
    TAB,
    GROUP,
    SUBFLOW
  }

  private final Kind kind;
  private final String id;
  private final @Nullable Container parent;
  private final Map<String, Object> variables = new HashMap<>();
  private final Map<String, String> process;
  private boolean hasStatusPort;

  private Container(Kind kind, String id, @Nullable Container parent, Map<String, String> process) {
    this.kind = kind;
    this.id = id;
    this.parent = parent;
    this.process = process;
  }

  public static Container project(Map<String, String> processEnvironment) {
    return new Container(Kind.PROJECT, "global", null, processEnvironment);
  }

  /** A container inside this one, which knows its own id and name as Node-RED's variables. */
  Container nest(Kind nestedKind, String nestedId, @Nullable String name) {
    Container nested = new Container(nestedKind, nestedId, this, process);
    String prefix = nestedKind == Kind.TAB ? "NR_FLOW_" : "NR_" + nestedKind + "_";
    nested.variables.put(prefix + "ID", nestedId);
    nested.variables.put(prefix + "NAME", name);
    if (nestedKind == Kind.SUBFLOW) {
      nested.variables.put(prefix + "PATH", nested.path());
      List.of("ID", "NAME", "PATH")
          .forEach(
              fact -> nested.variables.put("NR_NODE_" + fact, nested.variables.get(prefix + fact)));
    }
    return nested;
  }

  void define(String name, @Nullable Object value) {
    variables.put(name, value);
  }

  void addStatusPort() {
    hasStatusPort = true;
  }

  /**
   * Whether the subflow sets its instance's status itself, instead of letting its nodes' through.
   */
  public boolean hasStatusPort() {
    return hasStatusPort;
  }

  public Kind kind() {
    return kind;
  }

  public String id() {
    return id;
  }

  public @Nullable Container parent() {
    return parent;
  }

  /** The nearest that is no group. */
  public Container flow() {
    return kind == Kind.GROUP && parent != null ? parent.flow() : this;
  }

  /** The ids of its tab and subflow instances, joined by slashes. */
  public String path() {
    Container flow = flow();
    return flow.kind == Kind.SUBFLOW && flow.parent != null ? flow.parent.pathTo(flow.id) : flow.id;
  }

  /** A path names a node of a subflow by the id that it has in the file. */
  private String pathTo(String nodeId) {
    String prefix = prefixIn(flow().id);
    boolean unfolded = flow().kind == Kind.SUBFLOW && nodeId.startsWith(prefix);
    return path() + "/" + (unfolded ? nodeId.substring(prefix.length()) : nodeId);
  }

  /** What makes the ids of a subflow's nodes unique to one instance. */
  static String prefixIn(String instanceId) {
    return instanceId + "-";
  }

  /**
   * A copy of a variable's value, from the nearest container that has it. {@code $parent.} skips
   * one.
   */
  public @Nullable Object variable(String name) {
    boolean skips = name.startsWith(PARENT);
    if (!skips && variables.containsKey(name)) {
      return Values.copy(variables.get(name));
    }
    String wanted = skips ? name.substring(PARENT.length()) : name;
    return parent == null ? process.get(wanted) : parent.variable(wanted);
  }

  /** A variable as a node in this container sees it. */
  public @Nullable Object variable(NodeInfo node, String name) {
    return switch (name) {
      case "NR_NODE_ID" -> node.id();
      case "NR_NODE_NAME" -> node.name();
      case "NR_NODE_PATH" -> node.path();
      default -> variable(name);
    };
  }

  /** Names a node in this container. */
  NodeInfo place(String nodeId, String type, @Nullable String name) {
    return new NodeInfo(nodeId, type, name, flow().id, pathTo(nodeId));
  }

  /** Differs between two readings of a file exactly if a node in here would notice. */
  List<Object> definition() {
    return List.of(
        kind, id, variables, hasStatusPort, parent == null ? List.of() : parent.definition());
  }
}
