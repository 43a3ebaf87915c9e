package dev.sluice.formats;

import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.api.rows.CsvFiles;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.spelling.Lookahead;
import dev.sluice.api.spelling.Spellers;
import dev.sluice.api.spelling.Spelling;
import dev.sluice.api.value.Values;
import dev.sluice.formats.csv.Unguarded;
import dev.sluice.formats.spi.BadRows;
import dev.sluice.formats.spi.Input;
import dev.sluice.formats.spi.Layout;
import dev.sluice.formats.spi.Names;
import dev.sluice.formats.spi.ReadSettings;
import dev.sluice.formats.spi.RowReader;
import dev.sluice.formats.spi.TotalLabel;
import dev.sluice.formats.spi.UnitsRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Inputs seen as one table. It has the columns of them all, matched by name, in the order of first
 * appearance. It is immutable and holds nothing open.
 */
public final class Table {
  private final List<Part> parts;
  private final List<Column> columns;

  /** The columns before they get the types that the user gave. */
  private final List<Column> arriving;

  private final ExtraRow units;
  private final ExtraRow totals;

  /** One input, with what is known about it. */
  record Part(Metered input, Layout layout, RowShaper shaper) {}

  private Table(
      List<Part> parts,
      List<Column> columns,
      List<Column> arriving,
      ExtraRow units,
      ExtraRow totals) {
    this.units = units;
    this.totals = totals;
    this.parts = parts;
    this.columns = columns;
    this.arriving = arriving;
  }

  /** For inputs whose values tell how they are spelled. */
  public static Table inspect(
      List<? extends Input> inputs,
      @Nullable Format format,
      ReadSettings settings,
      Map<String, CellType> declared) {
    return inspect(inputs, format, settings, declared, Habits.UNKNOWN);
  }

  /**
   * Looks at every input.
   *
   * @param format null to go by each input's extension
   * @param declared the types that the user gave
   */
  public static Table inspect(
      List<? extends Input> inputs,
      @Nullable Format format,
      ReadSettings settings,
      Map<String, CellType> declared,
      Habits habits) {
    List<Metered> metered = inputs.stream().map(Metered::new).toList();
    List<Layout> layouts = new ArrayList<>();
    List<int[]> targets = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (Input input : metered) {
      Layout found = inspect(input, format, settings);
      Layout layout = habits.guardsFormulas() ? new Unguarded(found) : found;
      refuseStranger(input, layout, columns);
      layouts.add(layout);
      targets.add(merge(declare(layout.columns(), declared, input), columns));
    }
    if (columns.isEmpty()) {
      declared.forEach((name, type) -> columns.add(new Column(name, type.columnType())));
    }
    Spelling given = habits.spelling();
    Spelling spelling =
        layouts.stream().anyMatch(Layout::pointMayGroup) ? given.wherePointMayGroup() : given;
    List<Column> arriving = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      Kind kind = column.type().kind();
      if (kind == Kind.UNTYPED
          || kind == Kind.ANY
          || declared.get(column.name()) == CellType.TEXT) {
        columns.set(i, new Column(column.name(), column.type().spelledAs(spelling)));
      }
      arriving.add(new Column(column.name(), ColumnType.ANY.spelledAs(spelling)));
    }
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < layouts.size(); i++) {
      RowShaper shaper = new RowShaper(columns, targets.get(i), declared.keySet());
      parts.add(new Part(metered.get(i), layouts.get(i), shaper));
    }
    return new Table(parts, List.copyOf(columns), arriving, habits.units(), habits.totals());
  }

  private static Layout inspect(Input input, @Nullable Format format, ReadSettings settings) {
    try {
      return Format.of(format, input.name()).reader().inspect(Gzip.unpacked(input), settings);
    } catch (IOException e) {
      throw Gzip.cannotRead(input, e);
    }
  }

  /** Its first row would otherwise become names, and the others rows of nulls. */
  private static void refuseStranger(Input input, Layout layout, List<Column> earlier) {
    if (!layout.isGrid() || layout.columns().isEmpty() || earlier.isEmpty()) {
      return;
    }
    int[] matches = Names.match(Column.names(layout.columns()), Column.names(earlier));
    if (Arrays.stream(matches).allMatch(index -> index < 0)) {
      throw new FlowException(
          ("%s shares no column with the files before it: its first is \"%s\", and theirs \"%s\"."
                  + " Give each file a header, or leave this one out of the path.")
              .formatted(input.name(), layout.columns().get(0).name(), earlier.get(0).name()));
    }
  }

  private static List<Column> declare(
      List<Column> found, Map<String, CellType> declared, Input input) {
    if (found.isEmpty()) {
      return found;
    }
    List<Column> columns = new ArrayList<>(found);
    List<String> names = Column.names(found);
    int[] indexes = Names.match(List.copyOf(declared.keySet()), names);
    int next = 0;
    for (Map.Entry<String, CellType> column : declared.entrySet()) {
      String name = column.getKey();
      int index = indexes[next++];
      if (index < 0) {
        throw new FlowException(
            "%s has no column \"%s\", which \"columns\" names.%s"
                .formatted(input.name(), name, Suggestions.forName(name, names)));
      }
      columns.set(index, new Column(name, column.getValue().columnType()));
    }
    return columns;
  }

  /** Adds the columns that are new, and returns where each has gone. */
  private static int[] merge(List<Column> more, List<Column> columns) {
    int[] targets = Names.match(Column.names(more), Column.names(columns));
    for (int i = 0; i < targets.length; i++) {
      if (targets[i] < 0) {
        targets[i] = columns.size();
        columns.add(more.get(i));
      }
      Column known = columns.get(targets[i]);
      if (!known.type().equals(more.get(i).type())) {
        columns.set(targets[i], new Column(known.name(), ColumnType.ANY));
      }
    }
    return targets;
  }

  /** Opens one of the inputs. */
  RowReader open(Part part, BadRows badRows) throws IOException {
    RowReader rows = part.layout().open(badRows);
    if (!part.layout().isGrid()) {
      return rows;
    }
    RowReader data = units == ExtraRow.SKIP ? new WithoutUnits(rows) : rows;
    return totals == ExtraRow.SKIP
        ? new WithoutTotals(data, last -> findTotals(part, last).isPresent())
        : data;
  }

  /** Called with the first row of an input. */
  void checkUnits(Part part, Object[] firstRow) {
    if (units == ExtraRow.FAIL && part.layout().isGrid() && UnitsRow.mayBe(firstRow)) {
      lookAhead(part.input().name(), this::refuseUnits);
    }
  }

  private boolean refuseUnits(Batch first) {
    OptionalInt found = UnitsRow.findColumn(first);
    if (found.isPresent()) {
      int column = found.getAsInt();
      String unit = Values.text(first.row(0)[column]).strip();
      throw new UnitsFound(first.place(0), columns.get(column).name(), unit);
    }
    return false;
  }

  /** Called after an input whose last row {@linkplain TotalLabel#mayStart may hold totals}. */
  void checkTotals(Part part, Object[] lastRow) {
    if (totals == ExtraRow.FAIL && part.layout().isGrid()) {
      Optional<TotalsFound> found = findTotals(part, lastRow);
      if (found.isPresent()) {
        throw found.get();
      }
    }
  }

  private Optional<TotalsFound> findTotals(Part part, Object[] lastRow) {
    return ColumnSums.findTotals(
        arriving, part.input().name(), TotalLabel.starts(lastRow), this::lookAhead);
  }

  /** The same, as with {@code totals: skip}. */
  public Table withoutTotals() {
    return new Table(parts, columns, arriving, units, ExtraRow.SKIP);
  }

  /** The same, as with {@code units: skip}. */
  public Table withoutUnits() {
    return new Table(parts, columns, arriving, ExtraRow.SKIP, totals);
  }

  public List<Column> columns() {
    return columns;
  }

  /** What users should hear of, since it was decided for them. */
  public List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    for (Part part : parts) {
      String name = part.input().name();
      long titleLines = part.layout().titleLines();
      if (titleLines > 0) {
        remarks.add(name + ": the header is in line " + (titleLines + 1) + ", below a title.");
      }
      part.layout().remarks().forEach(remark -> remarks.add(name + ": " + remark));
      int lacking = columns.size() - part.layout().columns().size();
      if (part.layout().columns().isEmpty()) {
        remarks.add(name + " is empty.");
      } else if (lacking > 0) {
        remarks.add(name + " lacks " + lacking + " of the other files' columns, which are null.");
      }
    }
    return remarks;
  }

  /** What was found in the first input, as the options of {@code read} that say the same. */
  public Map<String, Object> foundOptions() {
    return parts.isEmpty() ? Map.of() : parts.get(0).layout().options();
  }

  /** The rows. The first that does not fit fails the reading. */
  public RowSource rows() {
    return new TableRows(this, BadRows.FAIL);
  }

  /** The rows that fit. */
  public RowSource rows(BadRows badRows) {
    return new TableRows(this, badRows);
  }

  /** The spellers for one pass, of the columns whose type the user gave. */
  Spellers spellers() {
    List<Kind> kinds = columns.stream().map(column -> column.type().kind()).toList();
    return new Spellers(arriving, kinds, this::lookAhead);
  }

  /** Reads one input again, without types and without its bad rows. */
  void lookAhead(@Nullable String source, Predicate<Batch> viewer) {
    List<Part> untyped =
        parts.stream()
            .filter(part -> part.input().name().equals(source))
            .map(part -> new Part(part.input(), part.layout(), part.shaper().withoutTypes()))
            .toList();
    ExtraRow unitsAhead = units == ExtraRow.SKIP ? units : ExtraRow.KEEP;
    Table ahead = new Table(untyped, arriving, arriving, unitsAhead, ExtraRow.KEEP);
    Lookahead.show(ahead.rows((cells, place, reason) -> {}), source, viewer);
  }

  List<Part> parts() {
    return parts;
  }

  /** The inputs as files that a database could read by itself, if they all are and are alike. */
  Optional<CsvFiles> asPlainCsv() {
    if (units == ExtraRow.SKIP) {
      return Optional.empty();
    }
    List<CsvFiles.File> files = new ArrayList<>();
    CsvFiles last = null;
    for (Part part : parts) {
      CsvFiles file =
          part.shaper().changesNothing() ? part.layout().asPlainCsv().orElse(null) : null;
      if (file == null || (last != null && !isAlike(last, file))) {
        return Optional.empty();
      }
      files.addAll(file.files());
      last = file;
    }
    return Optional.ofNullable(last)
        .map(file -> new CsvFiles(files, file.separator(), file.skipLines()));
  }

  private static boolean isAlike(CsvFiles one, CsvFiles other) {
    return one.separator() == other.separator() && one.skipLines() == other.skipLines();
  }
}
