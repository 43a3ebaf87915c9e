package dev.sluice.nodes.core.script;

import dev.sluice.api.node.NodeInfo;
import dev.sluice.nodes.core.script.graal.Code;
import dev.sluice.nodes.core.script.graal.Thrown;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * A node's three pieces of code as one source. They share a closure, which also holds the variables
 * that they assign to without declaring: so each node has globals of its own in a realm that all
 * share.
 */
final class Program {
  private static final List<String> PARAMETERS =
      List.of("context", "flow", "global", "env", "globalThis");
  private static final Pattern NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*");
  private static final Pattern TAKEN =
      Pattern.compile(
          "msg|node|undefined|arguments|eval|await|break|case|catch|class|const|continue|debugger|default|delete|do"
              + "|else|enum|export|extends|false|finally|for|function|if|import|in|instanceof|let|new|null|return"
              + "|super|switch|this|throw|true|try|typeof|var|void|while|with|yield");
  private static final Pattern AWAIT = Pattern.compile("\\bawait\\b");
  private static final Pattern NODE = Pattern.compile("\\b(node|eval)\\b");
  private static final Pattern GLOBAL_OBJECT = Pattern.compile("\\b(this|globalThis)\\b");
  private static final Pattern LINE_BREAK = Pattern.compile("\\r\\n|[\\n\\r\\u2028\\u2029]");

  private final String name;
  private final StringBuilder source = new StringBuilder();
  private final Deque<Section> sections = new ArrayDeque<>();

  /** Where a piece of code starts in the source. */
  private record Section(String label, int line, int indent) {}

  /** A place in a piece of code, counted from 1. */
  record Place(String label, int line, int column) {
    @Override
    public String toString() {
      return label + "line " + line;
    }
  }

  Program(FunctionNode node, NodeInfo info) {
    name = "Function node:" + info.id();
    List<String> parameters = new ArrayList<>(PARAMETERS);
    node.libs().forEach(library -> parameters.add(library.variable()));
    source.append("(function (").append(String.join(", ", parameters)).append(") {");
    declareGlobals(List.of(node.func(), node.initialize(), node.cleanUp()), parameters);
    source.append("return [");
    append(node.func(), "msg, node", "");
    append(node.initialize(), "node", "setup code, ");
    append(node.cleanUp(), "node", "close code, ");
    source.append("]})");
  }

  static boolean isFreeName(String name) {
    return NAME.matcher(name).matches()
        && !TAKEN.matcher(name).matches()
        && !PARAMETERS.contains(name);
  }

  static boolean mayUseNode(Code code) {
    return NODE.matcher(code.text()).find();
  }

  private void declareGlobals(List<Code> pieces, List<String> parameters) {
    boolean reachable = pieces.stream().anyMatch(code -> GLOBAL_OBJECT.matcher(code.text()).find());
    Set<String> names = new TreeSet<>();
    pieces.forEach(code -> names.addAll(code.globals()));
    names.removeIf(global -> !isFreeName(global) || parameters.contains(global));
    for (String global : names) {
      source.append("var NAME = globalThis.NAME;".replace("NAME", global));
      if (reachable) {
        source.append(
            "globalThis.Object.defineProperty(globalThis, 'NAME', {get: () => NAME, set: (NAME$) => NAME = NAME$});"
                .replace("NAME", global));
      }
    }
  }

  /** An async function costs twice as much to call, and without await it does the same. */
  private void append(Code code, String parameters, String label) {
    source.append(AWAIT.matcher(code.text()).find() ? "async " : "");
    source.append("function (").append(parameters).append(") {;");
    int line = (int) LINE_BREAK.matcher(source).results().count() + 1;
    sections.push(new Section(label, line, source.length() - source.lastIndexOf("\n") - 1));
    source.append(code.text()).append("\n},\n");
  }

  String name() {
    return name;
  }

  String source() {
    return source.toString();
  }

  /** The innermost place that is in this node's code. */
  Optional<Place> placeOf(Thrown thrown) {
    return thrown.frames().stream()
        .filter(frame -> frame.source().equals(name) && frame.line() > 0)
        .findFirst()
        .map(this::place);
  }

  private Place place(Thrown.Frame frame) {
    Section section =
        sections.stream().filter(start -> start.line() <= frame.line()).findFirst().orElseThrow();
    int indent = frame.line() == section.line() ? section.indent() : 0;
    return new Place(section.label(), frame.line() - section.line() + 1, frame.column() - indent);
  }
}
