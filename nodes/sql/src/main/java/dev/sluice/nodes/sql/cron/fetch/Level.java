package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.value.Misfit;
import dev.sluice.nodes.sql.cron.config.CronConfig;
import dev.sluice.nodes.sql.cron.config.CronSql;
import dev.sluice.nodes.sql.cron.config.Placeholder;
import dev.sluice.nodes.sql.cron.config.Select;
import dev.sluice.nodes.sql.cron.config.ValueType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the rows of one select. It holds a <em>window</em> of them at a time, and the
 * levels below it hold the children of just that window, so memory does not grow with any table.
 */
public final class Level {
  private final Source source;
  private final Select select;
  private final CronSql.Statement statement;
  private final @Nullable Level parent;
  private final List<Level> children = new ArrayList<>();

  /** The dependencies of any select on this one. */
  private final List<Select.Dependency> needed;

  private @Nullable Fetcher fetcher;
  private List<Column> columns = List.of();
  private @Nullable RowSource rows;
  private @Nullable Batch window;

  /** The row of the window that comes next. */
  private int ahead;

  private boolean parentHasRow;
  private boolean atFiller;

  Level(
      Source source,
      CronConfig config,
      List<CronSql.Statement> statements,
      Select select,
      @Nullable Level parent) {
    this.source = source;
    this.select = select;
    this.statement = statements.get(select.number());
    this.parent = parent;
    needed =
        config.selects().stream()
            .flatMap(other -> other.dependencies().stream())
            .filter(dependency -> dependency.select() == select.number())
            .toList();
    for (Select child : config.childrenOf(select.number())) {
      children.add(new Level(source, config, statements, child, this));
    }
  }

  public Select select() {
    return select;
  }

  public List<Level> children() {
    return children;
  }

  /** Known once the level has been begun. */
  public List<Column> columns() {
    return columns;
  }

  /** Turns to the rows of the parent's present row, which must be no filler. */
  public void begin() {
    parentHasRow = false;
    if (parent == null) {
      open(1);
    }
  }

  /** Moves to the next of those rows. Where there is none at all, the filler stands in. */
  public boolean next() {
    if (window == null || ahead == window.size()) {
      moveWindow();
    }
    boolean found = window != null && window.line(ahead) == (parent == null ? 0 : parent.ahead - 1);
    atFiller = !found && !parentHasRow && select.empty() != null;
    ahead += found ? 1 : 0;
    parentHasRow = true;
    return found || atFiller;
  }

  /** The filler, if that is the present row. It has no children. */
  public Select.@Nullable Filler filler() {
    return atFiller ? select.empty() : null;
  }

  /** The present row, unless it is the filler. */
  public Object[] row() {
    return window().row(ahead - 1);
  }

  private Batch window() {
    return Objects.requireNonNull(window);
  }

  private void moveWindow() {
    window = rows == null ? null : rows.next();
    ahead = 0;
    if (window == null) {
      closeRows();
    } else {
      children.forEach(child -> child.open(window().size()));
    }
  }

  /** Runs the select for each row of the parent's window. */
  private void open(int parents) {
    closeRows();
    window = null;
    List<Object[]> keys = new ArrayList<>(parents);
    for (int i = 0; i < parents; i++) {
      keys.add(key(i));
    }
    FetchedRows fetched = fetch(keys);
    columns = fetched.columns();
    needed.forEach(dependency -> dependency.requireIn(columns));
    boolean keepsConnection = parent == null && children.isEmpty();
    rows = keepsConnection ? fetched : new Backlog(fetched, source.spool());
  }

  private FetchedRows fetch(List<Object[]> keys) {
    try {
      if (fetcher == null) {
        fetcher = Fetcher.of(source, select, statement, keys.get(0));
      }
      return new FetchedRows(fetcher, keys);
    } catch (SQLException e) {
      throw statement.explain(source.session().failure(e));
    }
  }

  private Object[] key(int parentIndex) {
    List<Placeholder> placeholders = statement.placeholders();
    Object[] key = new Object[placeholders.size()];
    for (int i = 0; i < key.length; i++) {
      Placeholder placeholder = placeholders.get(i);
      key[i] =
          placeholder.isDependency()
              ? inherited(placeholder, parentIndex)
              : source.fixedValues().apply(placeholder);
    }
    return key;
  }

  private @Nullable Object inherited(Placeholder placeholder, int parentIndex) {
    Select.Dependency dependency = select.dependencies().get(placeholder.number() - 1);
    Level ancestor = Objects.requireNonNull(parent);
    int index = parentIndex;
    while (ancestor.select.number() != dependency.select()) {
      index = (int) ancestor.window().line(index);
      ancestor = Objects.requireNonNull(ancestor.parent);
    }
    Object value = ancestor.window().row(index)[dependency.column() - 1];
    try {
      return source.zoning().echo(placeholder.type().convert(value));
    } catch (Misfit misfit) {
      char fitting =
          ValueType.holding(ancestor.columns.get(dependency.column() - 1).type()).letter();
      throw statement
          .property()
          .failure(
              "%s takes column %s of select.%s, and %s. Check dependencies.%s, or write @%s:%s@."
                  .formatted(
                      placeholder.text(),
                      dependency.column(),
                      dependency.select(),
                      misfit.getMessage(),
                      select.number(),
                      placeholder.number(),
                      fitting == placeholder.type().letter() ? 's' : fitting));
    }
  }

  private void closeRows() {
    if (rows != null) {
      rows.close();
      rows = null;
    }
  }

  void close() {
    children.forEach(Level::close);
    closeRows();
    if (fetcher != null) {
      fetcher.close();
    }
  }
}
