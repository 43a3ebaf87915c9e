package dev.sluice.engine.project;

import dev.sluice.api.node.CommitsAtOnce;
import dev.sluice.engine.document.Problem;
import dev.sluice.engine.graph.FlowFile;
import dev.sluice.engine.graph.FlowNode;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.jdbc.ConnectionSettings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds nodes that commit at once on a database where their run also holds a transaction. */
final class MixedCommits {
  private static final Pattern SERVER =
      Pattern.compile(
          "jdbc:(?:mariadb|mysql):(?:\\w+:)?//([^/?]+?)(?::3306)?(?:/([^?]*))?(?:\\?.*)?");

  private final Map<String, String> urls = new HashMap<>();

  MixedCommits(List<ConnectionSettings> connections) {
    connections.forEach(connection -> urls.put(connection.name(), connection.url()));
  }

  /** The flows are those of one run: a flow and all that it calls. */
  List<Problem> find(Collection<LoadedFlow> flows) {
    List<String> inTransaction = new ArrayList<>();
    flows.forEach(each -> each.flow().connections().forEach(use -> inTransaction.add(use.name())));
    IdentityHashMap<FlowNode, String> atOnce = new IdentityHashMap<>();
    for (LoadedFlow loaded : flows) {
      for (FlowNode node : loaded.flow().nodes()) {
        if (node.options() instanceof CommitsAtOnce options) {
          options
              .database(id -> optionsOf(id, loaded.file()))
              .ifPresent(database -> atOnce.put(node, database));
        }
      }
    }
    // These nodes are among those that name a connection, so one mention goes for each.
    atOnce.values().forEach(inTransaction::remove);
    List<Problem> warnings = new ArrayList<>();
    atOnce.forEach(
        (node, database) ->
            inTransaction.stream()
                .filter(name -> identity(name).equals(identity(database)))
                .findFirst()
                .ifPresent(name -> warnings.add(warning(node, name))));
    return warnings;
  }

  private static Optional<Record> optionsOf(String id, FlowFile file) {
    return file.runnableNodes().stream()
        .filter(node -> node.id().equals(id))
        .findFirst()
        .map(FlowNode::options);
  }

  /** Equal for two spellings of one database's address. */
  private String identity(String nameOrUrl) {
    Matcher address = SERVER.matcher(urls.getOrDefault(nameOrUrl, nameOrUrl));
    return address.matches()
        ? address.group(1).replace("localhost", "127.0.0.1") + "/" + address.group(2)
        : nameOrUrl;
  }

  private static Problem warning(FlowNode node, String connection) {
    return new Problem(
        node.place(),
        ("%s commits each statement at once, while other steps hold a transaction on connection \"%s\". It does not see"
                + " their writes, may wait for their locks, and is not undone with them. Use sql and query instead.")
            .formatted(node.info().type(), connection));
  }
}
