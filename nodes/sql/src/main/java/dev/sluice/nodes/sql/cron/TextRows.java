package dev.sluice.nodes.sql.cron;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.StreamedText;
import dev.sluice.nodes.sql.cron.fetch.Level;
import dev.sluice.nodes.sql.cron.fetch.Walk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text form: a piece of text for each row. */
final class TextRows extends WalkedRows {
  private final Lines lines;
  private final StringBuilder line = new StringBuilder();
  private long roots;

  TextRows(Walk walk, Lines lines, Ending ending) {
    super(walk, ending);
    this.lines = lines;
  }

  @Override
  public List<Column> columns() {
    return StreamedText.COLUMNS;
  }

  @Override
  public boolean isText() {
    return true;
  }

  @Override
  public @Nullable Batch next() {
    Batch.Builder batch = new Batch.Builder(null);
    Level level;
    while (!batch.isFull() && (level = walk.next()) != null) {
      roots += level == walk.first() ? 1 : 0;
      line.setLength(0);
      lines.append(level, line);
      batch.add(new Object[] {line.toString()}, roots);
    }
    return batch.build();
  }
}
