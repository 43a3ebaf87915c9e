package dev.sluice.cli;

import dev.sluice.api.rows.Column;
import dev.sluice.nodes.sql.cron.wizard.Choices;
import dev.sluice.nodes.sql.cron.wizard.Link;
import dev.sluice.nodes.sql.cron.wizard.Names;
import dev.sluice.nodes.sql.cron.wizard.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The wizard's choices as the command line gives them. */
final class WizardFlags implements Choices {
  @Option(names = "--all", description = "Takes every child, and theirs, without asking.")
  private boolean all;

  @Option(
      names = "--child",
      paramLabel = "TABLE[:COLUMN]",
      split = ",",
      description =
          "Takes a table that refers to the root or to another child. The column chooses among its keys.")
  private List<String> children = new ArrayList<>();

  @Option(
      names = "--columns",
      paramLabel = "TABLE=A,B",
      description = "Selects just these columns of a table, and those that its children need.")
  private Map<String, String> columns = new LinkedHashMap<>();

  @Option(
      names = "--since",
      paramLabel = "COLUMN",
      description =
          "Reads only the root's rows whose time in that column is not before the last run.")
  private @Nullable String since;

  private final Set<String> tablesSeen = new LinkedHashSet<>();
  private final Set<String> linksSeen = new LinkedHashSet<>();
  private final Set<String> leftOut = new LinkedHashSet<>();

  boolean choosesChildren() {
    return all || !children.isEmpty();
  }

  boolean choosesSince() {
    return since != null;
  }

  Optional<String> columnsOf(Table table) {
    return columns.entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(table.label()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  @Override
  public List<Column> columns(Table table, List<Column> offered) {
    tablesSeen.add(table.label());
    return columnsOf(table).map(names -> named(names, table, offered)).orElse(offered);
  }

  /** The columns of a list with commas. */
  static List<Column> named(String names, Table table, List<Column> offered) {
    return Stream.of(names.split(",", -1))
        .map(name -> Names.column(name.strip(), table, offered))
        .toList();
  }

  @Override
  public boolean follows(Link link) {
    List<String> names = List.of(link.child().label(), link.label());
    linksSeen.addAll(names);
    boolean taken =
        all
            || children.stream()
                .anyMatch(child -> names.stream().anyMatch(child::equalsIgnoreCase));
    if (!taken) {
      leftOut.add(link.label());
    }
    return taken;
  }

  @Override
  public @Nullable Column since(Table root, List<Column> offered) {
    return since == null ? null : Names.column(since, root, offered);
  }

  /** Refuses the names that the wizard has not come across. */
  void requireUsed() {
    for (String child : children) {
      Names.find(
          child,
          List.copyOf(linksSeen),
          name -> name,
          "No foreign key leads to the chosen tables from");
    }
    for (String table : columns.keySet()) {
      Names.find(
          table, List.copyOf(tablesSeen), name -> name, "--columns: the config does not read");
    }
  }

  /** The keys that could have been followed. */
  Set<String> leftOut() {
    return leftOut;
  }
}
