package dev.sluice.nodes.files;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.node.BlockingStep;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.option.FilePath;
import dev.sluice.api.option.Inline;
import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.rows.ReadAhead;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.value.Values;
import dev.sluice.formats.Format;
import dev.sluice.formats.ReadOptions;
import dev.sluice.formats.Table;
import dev.sluice.formats.spi.Input;
import dev.sluice.formats.spi.ReadSettings;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@NodeType(
    name = "read",
    help =
        "Reads files, or the payload, as rows. The rows stream, so a file can have any size. CSV"
            + " cells are text, unless `columns` or the table that they go to gives a type.")
record Read(
    @Option(
            "A file or a glob, by default `msg.file.path`. Several files are read in name order,"
                + " with their columns matched by name.")
        @Nullable FilePath path,
    @Option(
            value =
                "With `payload`, reads the payload's text or bytes. Without a `format`, that is"
                    + " JSON if it starts with a bracket or a brace, and else CSV.",
            orElse = "file")
        Source from,
    @Inline ReadOptions options,
    @Option(
            "A file for the rows that are ragged or do not fit `columns`, each with its place and"
                + " the reason. Without one, the first such row fails the run.")
        @Nullable FilePath rejects,
    @Option(value = "Whether a glob may match no file, which gives no rows.", orElse = "false")
        boolean allowEmpty)
    implements BlockingStep {

  enum Source {
    FILE,
    PAYLOAD
  }

  Read {
    if (from == Source.PAYLOAD && path != null) {
      throw new OptionException("path", "Give either \"path\" or \"from: payload\", not both.");
    }
  }

  @Override
  public Message apply(Message input, Scope scope) {
    Path rejectsFile = rejects == null ? null : rejects.resolve(input, scope);
    ReadSettings settings = options.settings(input, scope);
    Table table =
        from == Source.PAYLOAD
            ? inspectPayload(input.payload(), settings)
            : inspectFiles(find(input, scope), rejectsFile, settings, scope);
    table.remarks().forEach(remark -> scope.log(LogLevel.INFO, remark));
    RowSource rows = rejectsFile == null ? table.rows() : new SortedOut(table, rejectsFile, scope);
    return input.setPayload(scope.rows(new ReadAhead(rows)));
  }

  private List<Path> find(Message input, Scope scope) {
    if (path == null) {
      if (input.get("file") instanceof Map<?, ?> file && file.get("path") instanceof String name) {
        return List.of(scope.files().home().resolve(name).normalize());
      }
      throw new FlowException(
          "There is no msg.file.path to read. Give a \"path\", or \"from: payload\".");
    }
    List<Path> files = path.matches(input, scope);
    if (files.isEmpty() && !allowEmpty) {
      throw new FlowException(
          "No file matches %s. If that is no fault, set \"allowEmpty: true\"."
              .formatted(scope.files().display(path.resolve(input, scope))));
    }
    return files;
  }

  private Table inspectFiles(
      List<Path> files, @Nullable Path rejectsFile, ReadSettings settings, Scope scope) {
    if (rejectsFile != null && files.contains(rejectsFile)) {
      throw new FlowException(
          scope.files().display(rejectsFile)
              + " is both read and replaced by the rejects. Give \"rejects\" another name or folder.");
    }
    List<FileInput> inputs = files.stream().map(file -> new FileInput(file, scope)).toList();
    return Table.inspect(inputs, options.format(), settings, options.columns());
  }

  private Table inspectPayload(@Nullable Object payload, ReadSettings settings) {
    if (payload instanceof byte[] bytes) {
      return inspectBytes(bytes, settings);
    }
    if (!(payload instanceof String || payload instanceof Map || payload instanceof List)) {
      throw new FlowException(
          "\"from: payload\" needs text or bytes, but found " + Values.describe(payload) + ".");
    }
    byte[] text = Values.text(payload).getBytes(StandardCharsets.UTF_8);
    return inspectBytes(text, settings.withEncoding(StandardCharsets.UTF_8));
  }

  private Table inspectBytes(byte[] bytes, ReadSettings settings) {
    Format format = Objects.requireNonNullElseGet(options.format(), () -> formatOf(bytes));
    return Table.inspect(List.of(Input.of("payload", bytes)), format, settings, options.columns());
  }

  private static Format formatOf(byte[] bytes) {
    for (byte next : bytes) {
      // A byte order mark is negative, so it is passed over like the blanks.
      if (next > ' ') {
        return next == '[' || next == '{' ? Format.JSON : Format.CSV;
      }
    }
    return Format.CSV;
  }
}
