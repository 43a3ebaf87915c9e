package dev.sluice.nodes.sql.cron.wizard;

import java.util.List;
import java.util.stream.Stream;

/** A foreign key: columns of a child table, each with the parent's column that it refers to. */
public record Link(Table child, List<String> columns, Table parent, List<String> referred) {
  /** Tells apart the keys from one table to one parent: {@code invoice:billing_address}. */
  public String label() {
    return child.label() + ":" + String.join("+", columns);
  }

  /** This key, and a further pair of columns. */
  Link and(Link next) {
    return new Link(
        child,
        Stream.concat(columns.stream(), next.columns.stream()).toList(),
        parent,
        Stream.concat(referred.stream(), next.referred.stream()).toList());
  }
}
