package dev.sluice.formats;

import dev.sluice.api.FlowException;
import dev.sluice.formats.csv.CsvFormat;
import dev.sluice.formats.json.JsonFormat;
import dev.sluice.formats.spi.FormatReader;
import dev.sluice.formats.spi.FormatWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The table of formats. A new one needs a line here, and a reader and a writer. */
public enum Format {
  CSV("csv", "txt"),
  TSV("tsv", "tab"),
  JSON("json"),
  JSONL("jsonl", "ndjson");

  @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
  private final List<String> extensions;

  Format(String... extensions) {
    this.extensions = List.of(extensions);
  }

  // A switch, so that a format's library is loaded only when a flow needs it.
  public FormatReader reader() {
    return switch (this) {
      case CSV -> new CsvFormat(',');
      case TSV -> new CsvFormat('\t');
      case JSON -> new JsonFormat(false);
      case JSONL -> new JsonFormat(true);
    };
  }

  public FormatWriter writer() {
    return (FormatWriter) reader();
  }

  /** The format that a file's extension stands for, in any case and before any {@code .gz}. */
  public static Optional<Format> byExtension(String fileName) {
    String name = Gzip.withoutExtension(fileName).toLowerCase(Locale.ROOT);
    for (Format format : values()) {
      if (format.extensions.stream().anyMatch(extension -> name.endsWith("." + extension))) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }

  /** The format that the user chose, or else that of the file's extension. */
  public static Format of(@Nullable Format chosen, String fileName) {
    if (chosen != null) {
      return chosen;
    }
    return byExtension(fileName).orElseThrow(() -> unknown(fileName));
  }

  private static FlowException unknown(String fileName) {
    List<String> names = Arrays.stream(values()).map(format -> format.extensions.get(0)).toList();
    return new FlowException(
        "The name %s does not tell its format. Set \"format\" to one of: %s."
            .formatted(fileName, String.join(", ", names)));
  }
}
