package dev.sluice.jdbc.load;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A table or view that exists. */
final class Table {
  /** What decides how rows can be sent. */
  enum Trait {
    /** Only INSERT reaches it, as with a view. */
    NO_BULK,
    /** It may refuse a row after the last has arrived, and so without saying which. */
    HAS_TRIGGERS,
    /** Triggers besides those that check its foreign keys. */
    OWN_TRIGGERS,
    /** Its rows refer to each other, perhaps to later ones. */
    REFERS_TO_ITSELF,
    /** Its primary key is checked at once, and not at the commit. */
    IMMEDIATE_KEY,
    /** It has constraints, on a database that gives the transaction up when one is broken. */
    CONSTRAINED,
    /** Its engine cannot roll back. */
    NO_TRANSACTIONS
  }

  private final List<String> path;
  private final String sql;
  private final List<TableColumn> columns;
  private final List<String> primaryKey;
  private final Set<Trait> traits;
  private final Map<String, List<TableColumn>> byLooseName;

  /**
   * The path is the table's name after those of its schema and catalog, as far as they are known.
   */
  Table(
      Sql database,
      List<String> path,
      List<TableColumn> columns,
      List<String> primaryKey,
      Set<Trait> traits) {
    this.path = path;
    this.columns = columns;
    this.primaryKey = primaryKey;
    this.traits = traits;
    sql = database.qualified(path);
    byLooseName = columns.stream().collect(Collectors.groupingBy(column -> loose(column.name())));
  }

  /** A name without its case and padding. */
  static String loose(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }

  List<String> path() {
    return path;
  }

  String name() {
    return path.get(path.size() - 1);
  }

  /** The quoted and qualified name. */
  String sql() {
    return sql;
  }

  List<TableColumn> columns() {
    return columns;
  }

  List<String> primaryKey() {
    return primaryKey;
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** The column of that name in any case. Where several differ only in case, it must be exact. */
  Optional<TableColumn> column(String name) {
    List<TableColumn> alike = byLooseName.getOrDefault(loose(name), List.of());
    return alike.size() == 1
        ? Optional.of(alike.get(0))
        : alike.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  @Override
  public String toString() {
    return '"' + name() + '"';
  }
}
