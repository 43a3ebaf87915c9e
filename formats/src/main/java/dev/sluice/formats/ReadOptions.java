package dev.sluice.formats;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.option.Text;
import dev.sluice.formats.spi.ReadSettings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options of every node that reads a file as rows. */
public record ReadOptions(
    @Option("The format. By default the file's extension tells it, also before `.gz`.")
        @Nullable Format format,
    @Option(
            "CSV: the character between cells, or `tab`. By default it is found: `,` `;` `|` or a tab.")
        @Nullable Text separator,
    @Option(
            value = "The text's encoding, such as `windows-1252`. A byte order mark overrules it.",
            orElse = "UTF-8")
        Text encoding,
    @Option(
            value =
                "CSV: whether a line names the columns. Without one they take the names in"
                    + " `columns`, in order, and then `column3` and so on.",
            orElse = "true")
        boolean header,
    @Option("CSV: how many lines stand above the table. By default titles are recognised.")
        @Nullable Integer skipLines,
    @Option(
            value =
                "Types for columns, by name. A name matches whatever its case or padding, and gives"
                    + " the column its spelling. Other columns are kept as they are.",
            orElse = "{}")
        Map<String, CellType> columns,
    @Option(
            "JSON: where the rows are, as in `$.customers` or `$.pages[*].items`. By default at the top.")
        @Nullable Text records) {

  public ReadOptions {
    TextOptions.checkConstants(separator, encoding);
    if (skipLines != null && skipLines < 0) {
      throw new OptionException("skipLines", "skipLines cannot be negative.");
    }
  }

  public ReadSettings settings(Message message, Scope scope) {
    return new ReadSettings(
        TextOptions.separator(separator, message, scope),
        TextOptions.parseEncoding(encoding.render(message, scope)),
        header,
        skipLines,
        List.copyOf(columns.keySet()),
        records == null ? null : records.render(message, scope));
  }
}
