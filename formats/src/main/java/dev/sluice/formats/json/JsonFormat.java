package dev.sluice.formats.json;

import dev.sluice.api.rows.Column;
import dev.sluice.api.value.Values;
import dev.sluice.formats.spi.FormatReader;
import dev.sluice.formats.spi.FormatWriter;
import dev.sluice.formats.spi.Input;
import dev.sluice.formats.spi.Layout;
import dev.sluice.formats.spi.ReadSettings;
import dev.sluice.formats.spi.RowWriter;
import dev.sluice.formats.spi.WriteSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * JSON. Both kinds are read alike, since files are often named for the other.
 *
 * @param lines true to write JSON Lines, and false for one document
 */
public record JsonFormat(boolean lines) implements FormatReader, FormatWriter {
  @Override
  public Layout inspect(Input input, ReadSettings settings) throws IOException {
    return JsonLayout.find(input, settings, lines);
  }

  @Override
  public RowWriter open(OutputStream out, List<Column> columns, WriteSettings settings)
      throws IOException {
    return new JsonRowWriter(out, columns, !lines, settings);
  }

  @Override
  public boolean holdsAnyValue() {
    return true;
  }

  @Override
  public long writeValue(Object value, OutputStream out, WriteSettings settings)
      throws IOException {
    var writer = new JsonRowWriter(out, List.of(), !lines && value instanceof List, settings);
    List<?> elements = Values.elements(value);
    for (Object element : elements) {
      writer.writeValue(element);
    }
    writer.finish();
    return elements.size();
  }

  @Override
  public boolean canAppend() {
    return lines;
  }
}
