package dev.sluice.formats;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.ObjectRows;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.value.Json;
import dev.sluice.formats.spi.Input;
import dev.sluice.formats.spi.ReadSettings;
import dev.sluice.formats.spi.WriteSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads and writes small files in memory. */
final class Samples {
  private Samples() {}

  static Input input(String name, String content) {
    return Input.of(name, content.getBytes(StandardCharsets.UTF_8));
  }

  static Table table(Input... inputs) {
    return Table.inspect(List.of(inputs), null, ReadSettings.DEFAULT, Map.of());
  }

  static Table table(Input input, ReadSettings settings) {
    return Table.inspect(List.of(input), null, settings, Map.of());
  }

  static List<Object> objects(RowSource rows) {
    List<Object> objects = new ArrayList<>();
    try (rows) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        for (int i = 0; i < batch.size(); i++) {
          objects.add(ObjectRows.toObject(rows.columns(), batch.row(i)));
        }
      }
    }
    return objects;
  }

  static List<String> places(RowSource rows) {
    try (rows) {
      Batch batch = rows.next();
      return IntStream.range(0, batch.size()).mapToObj(batch::place).toList();
    }
  }

  /** The rows as JSON with single quotes, which reads better in a test. */
  static String show(Table table) {
    return Json.write(objects(table.rows())).replace('"', '\'');
  }

  static String write(Format format, Object value, WriteSettings settings) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      format.writer().writeValue(value, out, settings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString(settings.encoding());
  }
}
