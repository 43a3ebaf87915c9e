package dev.sluice.nodes.sql.cron.wizard;

import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.jdbc.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Spells one config. Each select starts with a letter that tells its lines from the others'. */
final class ConfigText {
  private static final int LETTERS = 26;
  private static final int WIDTH = 96;
  private static final String CONTINUED = " \\\n  ";

  private final Dialect dialect;
  private final StringBuilder selects = new StringBuilder();
  private int count;
  private boolean hasBytes;

  ConfigText(Dialect dialect) {
    this.dialect = dialect;
  }

  String write(String connection, Branch root, List<String> conditions, boolean split) {
    add(root, conditions, List.of());
    return "db_alias=%s\nresult.split=%s\nencode_blob=%s\n%s"
        .formatted(escape(connection), split, hasBytes, selects);
  }

  private void add(Branch branch, List<String> conditions, List<String> dependencies) {
    int number = count++;
    selects.append("\nselect." + number + "=" + select(branch, number, conditions) + "\n");
    if (!dependencies.isEmpty()) {
      selects.append("dependencies." + number + "=" + String.join(",", dependencies) + "\n");
    }
    selects.append("name." + number + "=" + escape(branch.table().name()) + "\n");
    hasBytes |=
        branch.columns().stream().anyMatch(column -> column.type().kind() == ColumnType.Kind.BYTES);
    branch.children().forEach(child -> addBelow(branch, number, child));
  }

  private void addBelow(Branch parent, int parentNumber, Branch child) {
    List<String> conditions = new ArrayList<>();
    List<String> dependencies = new ArrayList<>();
    for (Branch.Join join : child.joins()) {
      // Columns count from 1, and the letter comes first.
      dependencies.add(parentNumber + ":" + (parent.columns().indexOf(join.referred()) + 2));
      conditions.add(
          "%s = @%s:%s@"
              .formatted(dialect.quote(join.column()), dependencies.size(), join.type().letter()));
    }
    add(child, conditions, dependencies);
  }

  private String select(Branch branch, int number, List<String> conditions) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder("select '" + letters(number) + "' as record_type");
    for (Column column : branch.columns()) {
      String name = dialect.quote(column.name());
      if (line.append(',').length() + name.length() > WIDTH) {
        lines.add(line.toString());
        line = new StringBuilder(name);
      } else {
        line.append(' ').append(name);
      }
    }
    lines.add(line.toString());
    lines.add("from " + branch.table().sql());
    if (!conditions.isEmpty()) {
      lines.add("where " + String.join(" and ", conditions));
    }
    if (!branch.order().isEmpty()) {
      lines.add(
          "order by "
              + branch.order().stream().map(dialect::quote).collect(Collectors.joining(", ")));
    }
    return lines.stream().map(ConfigText::escape).collect(Collectors.joining(CONTINUED));
  }

  /** A to Z, then AA. */
  private static String letters(int number) {
    return (number < LETTERS ? "" : letters(number / LETTERS - 1))
        + (char) ('A' + number % LETTERS);
  }

  private static String escape(String text) {
    return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
  }
}
