package dev.sluice.nodes.files;

import dev.sluice.api.FlowException;
import dev.sluice.api.Scope;
import dev.sluice.api.progress.RunInput;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.Rejects;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.api.transaction.StagedFile;
import dev.sluice.api.value.Json;
import dev.sluice.formats.Format;
import dev.sluice.formats.Gzip;
import dev.sluice.formats.spi.Names;
import dev.sluice.formats.spi.RowWriter;
import dev.sluice.formats.spi.WriteSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rejects in the format of their file's extension, or else in CSV. The steps and iterations of a
 * run add to the file. It starts anew only where the run reads again what the last one has
 * rejected.
 */
final class RejectsFile implements Rejects {
  private static final String SURPLUS = "Values without a column: ";

  private final Target target;
  private final List<Column> columns = new ArrayList<>();
  private final int width;
  private Batch.Builder waiting = new Batch.Builder(null);
  private @Nullable Document document;
  private boolean staleIsGone;
  private long count;

  /** A file in a format that cannot be appended to. */
  private record Document(StagedFile file, OutputStream out, RowWriter writer) {}

  RejectsFile(Path file, List<Column> rowColumns, boolean keepsEarlier, Scope scope) {
    Format format = Format.byExtension(file.toString()).orElse(Format.CSV);
    target = new Target(file, format, WriteSettings.DEFAULT, scope);
    if (keepsEarlier && !target.writer().canAppend()) {
      throw new FlowException(
          "Each page adds to "
              + target.name()
              + ", which is one document. Use jsonl or csv for \"rejects\".");
    }
    staleIsGone = keepsEarlier || scope.service(RunInput.class).comesOnce();
    width = rowColumns.size();
    rowColumns.forEach(column -> columns.add(new Column(column.name(), ColumnType.ANY)));
    addColumn("reject_place");
    addColumn("reject_reason");
  }

  /** Rejects that are mended and read again bring these columns along. */
  private void addColumn(String name) {
    if (Column.names(columns).contains(name)) {
      addColumn(name + "_");
    } else {
      columns.add(new Column(name, ColumnType.TEXT));
    }
  }

  @Override
  public void add(Object[] row, String place, String reason) {
    Object[] cells = Arrays.copyOf(row, width + 2);
    cells[width] = place;
    cells[width + 1] = row.length > width ? reason + ". " + describeSurplus(row) : reason;
    waiting.add(cells, ++count);
    if (waiting.isFull()) {
      flush();
    }
  }

  private String describeSurplus(Object[] row) {
    return SURPLUS + Json.write(Arrays.asList(row).subList(width, row.length));
  }

  private void flush() {
    removeStale();
    Batch batch = waiting.build();
    waiting = new Batch.Builder(null);
    if (batch == null) {
      return;
    }
    if (target.writer().canAppend()) {
      Appender appender = new Appender(target);
      appender.append(fitted(batch, appender.columnsFor(Column.names(columns))));
      return;
    }
    try {
      document().writer().write(batch);
    } catch (IOException e) {
      throw target.cannotWrite(e);
    }
  }

  /** An earlier input may have had fewer columns. The cells of the others go into the reason. */
  private RowSource fitted(Batch batch, List<String> header) {
    int[] places = Names.match(Column.names(columns), header);
    int[] kept =
        IntStream.range(0, places.length).filter(i -> places[i] >= 0 || i >= width).toArray();
    if (kept.length == places.length) {
      return new OneBatch(columns, batch);
    }
    Batch.Builder narrow = new Batch.Builder(null);
    for (int i = 0; i < batch.size(); i++) {
      Object[] row = batch.row(i);
      Map<String, Object> others = new LinkedHashMap<>();
      IntStream.range(0, width)
          .filter(column -> places[column] < 0)
          .forEach(column -> others.put(columns.get(column).name(), row[column]));
      Object[] cells = Arrays.stream(kept).mapToObj(column -> row[column]).toArray();
      cells[kept.length - 1] = row[width + 1] + ". " + SURPLUS + Json.write(others);
      narrow.add(cells, batch.line(i));
    }
    return new OneBatch(
        Arrays.stream(kept).mapToObj(columns::get).toList(),
        Objects.requireNonNull(narrow.build()));
  }

  private void removeStale() {
    RunFiles files = target.files();
    if (!staleIsGone && !files.isWritten(target.file()) && files.exists(target.file())) {
      files.delete(target.file());
    }
    staleIsGone = true;
  }

  private Document document() throws IOException {
    if (document == null) {
      refuseToReplaceEarlier();
      StagedFile file = target.files().create(target.file(), true);
      try {
        OutputStream out = Gzip.packing(target.name(), file.stream());
        document = new Document(file, out, target.writer().open(out, columns, target.settings()));
      } catch (IOException e) {
        file.close();
        throw e;
      }
    }
    return document;
  }

  private void refuseToReplaceEarlier() {
    if (target.files().exists(target.file())) {
      throw new FlowException(
          target.name()
              + " already holds rejects, and is one document, to which no more can be added. Use"
              + " jsonl or csv for \"rejects\".");
    }
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public void complete() {
    flush();
    if (document == null) {
      return;
    }
    refuseToReplaceEarlier();
    try {
      document.writer().finish();
      document.out().close();
    } catch (IOException e) {
      throw target.cannotWrite(e);
    }
    document.file().complete();
  }

  @Override
  public void close() {
    if (document != null) {
      document.file().close();
    }
  }

  private static final class OneBatch implements RowSource {
    private final List<Column> columns;
    private @Nullable Batch batch;

    OneBatch(List<Column> columns, Batch batch) {
      this.columns = columns;
      this.batch = batch;
    }

    @Override
    public List<Column> columns() {
      return columns;
    }

    @Override
    public @Nullable Batch next() {
      Batch only = batch;
      batch = null;
      return only;
    }

    @Override
    public void close() {}
  }
}
