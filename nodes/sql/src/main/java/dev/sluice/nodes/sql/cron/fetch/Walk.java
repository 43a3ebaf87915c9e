package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.nodes.sql.cron.config.CronConfig;
import dev.sluice.nodes.sql.cron.config.CronSql;
import dev.sluice.nodes.sql.cron.config.Select;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Goes through the rows of all selects, depth first. One thread at a time uses it. */
public final class Walk implements AutoCloseable {
  private final List<Level> roots = new ArrayList<>();

  /** The levels that have been begun and not ended, the deepest first. */
  private final Deque<Level> path = new ArrayDeque<>();

  /** For the roots and for each level of the path, the levels below it that are still to come. */
  private final Deque<Iterator<Level>> pending = new ArrayDeque<>();

  private final Consumer<Level> listener;

  /**
   * Prepares the walk. Nothing runs yet.
   *
   * @param listener sees each row that {@link #next} comes to
   */
  public Walk(
      Source source, CronConfig config, List<CronSql.Statement> selects, Consumer<Level> listener) {
    this.listener = listener;
    for (Select root : config.childrenOf(Select.NO_PARENT)) {
      roots.add(new Level(source, config, selects, root, null));
    }
    pending.push(roots.iterator());
  }

  /** The level of select.0. */
  public Level first() {
    return roots.get(0);
  }

  /** Moves to the next row and returns its level, or null at the end. */
  public @Nullable Level next() {
    while (!pending.isEmpty()) {
      if (pending.element().hasNext()) {
        Level below = pending.element().next();
        below.begin();
        path.push(below);
      } else {
        pending.pop();
      }
      Level level = path.peek();
      if (level != null && level.next()) {
        boolean isLeaf = level.filler() != null || level.children().isEmpty();
        pending.push(isLeaf ? Collections.emptyIterator() : level.children().iterator());
        listener.accept(level);
        return level;
      }
      path.poll();
    }
    return null;
  }

  @Override
  public void close() {
    roots.forEach(Level::close);
  }
}
