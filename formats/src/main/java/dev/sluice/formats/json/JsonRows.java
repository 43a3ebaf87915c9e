package dev.sluice.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.api.FlowException;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import dev.sluice.formats.spi.BadRows;
import dev.sluice.formats.spi.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records as rows, with null for a key that one lacks. */
final class JsonRows implements RowReader {
  private final RecordCursor cursor;
  private final Keys keys;
  private final BadRows badRows;

  /** For each column, the number of the last record that had its key. */
  private final long[] lastSeen;

  private long count;

  JsonRows(RecordCursor cursor, Keys keys, BadRows badRows) {
    this.cursor = cursor;
    this.keys = keys;
    this.badRows = badRows;
    lastSeen = new long[keys.names().size()];
  }

  @Override
  public Object @Nullable [] next() throws IOException {
    try {
      while (cursor.advance()) {
        count++;
        Object[] row = readRecord(cursor.parser());
        if (row != null) {
          return row;
        }
      }
      return null;
    } catch (IOException e) {
      throw cursor.explain(e);
    }
  }

  private Object @Nullable [] readRecord(JsonParser parser) throws IOException {
    Object[] row = new Object[lastSeen.length];
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      Object value = Json.read(parser);
      Object[] cells = Arrays.copyOf(row, row.length + 1);
      cells[row.length] = value;
      badRows.add(cells, cursor.place(), "a row must be an object, not " + Values.describe(value));
      return null;
    }
    List<Object> surplus = null;
    String twin = null;
    int index = -1;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      index = keys.indexOf(key, index + 1);
      if (index < 0) {
        throw FlowException.passing(cursor.place() + ": the file changed while it was read.", null);
      }
      parser.nextToken();
      Object value = Json.read(parser);
      if (lastSeen[index] != count) {
        lastSeen[index] = count;
        row[index] = value;
      } else {
        twin = key;
        surplus = surplus == null ? new ArrayList<>() : surplus;
        surplus.add(value);
      }
    }
    if (surplus == null) {
      return row;
    }
    Object[] cells = Stream.concat(Arrays.stream(row), surplus.stream()).toArray();
    badRows.add(cells, cursor.place(), "the row has the key " + Values.describe(twin) + " twice");
    return null;
  }

  @Override
  public long line() {
    return cursor.line();
  }

  @Override
  public void close() throws IOException {
    cursor.close();
  }
}
