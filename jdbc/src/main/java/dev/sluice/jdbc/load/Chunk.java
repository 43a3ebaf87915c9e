package dev.sluice.jdbc.load;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.Rejects;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Rows that are sent together, with what is needed to name or reject each. Rows are numbered
 * through the whole write, from 0, without those that did not fit.
 */
final class Chunk {
  private record Reject(long before, boolean sent, List<Object> row, String place, String reason) {}

  /** A row as it came, which need not be decoded unless it is rejected. */
  private record Original(Batch batch, int index) {}

  private final Transport.Parcel parcel;
  private final boolean keepsRows;
  private final List<Original> originals = new ArrayList<>();
  private final List<Reject> rejected = new ArrayList<>();
  private final TreeMap<Long, Optional<String>> sources = new TreeMap<>();
  private long[] lines = new long[16];
  private long first;
  private int size;
  private long weight;

  /** It keeps the rows as they came if they may be rejected. */
  Chunk(Transport.Parcel parcel, boolean keepsRows) {
    this.parcel = parcel;
    this.keepsRows = keepsRows;
  }

  /** Empties it for the rows from this number on. */
  void restartAt(long number) {
    parcel.clear();
    originals.clear();
    rejected.clear();
    sources.clear();
    first = number;
    size = 0;
    weight = 0;
  }

  long first() {
    return first;
  }

  /** The number of the next row. */
  long end() {
    return first + size;
  }

  long weight() {
    return weight;
  }

  /** Comes before the rows of each batch. */
  void begin(Batch batch) {
    weight += batch.weight();
    sources.put(end(), Optional.ofNullable(batch.source()));
    if (lines.length < size + batch.size()) {
      lines = Arrays.copyOf(lines, 2 * (size + batch.size()));
    }
  }

  Transport.Parcel parcel() {
    return parcel;
  }

  /** Ends the row whose values have been put into the parcel. */
  void endRow(Batch batch, int index) {
    parcel.endRow();
    lines[size++] = batch.line(index);
    if (keepsRows) {
      originals.add(new Original(batch, index));
    }
  }

  void send(long from, long to) throws SQLException {
    parcel.send((int) (from - first), (int) (to - first));
  }

  String place(long number) {
    return Batch.place(
        sources.floorEntry(number).getValue().orElse(null), lines[(int) (number - first)]);
  }

  /** Rejects a row instead of adding it. */
  void reject(Batch batch, int index, String reason) {
    rejected.add(
        new Reject(end(), false, Arrays.asList(batch.row(index)), batch.place(index), reason));
  }

  /** Rejects a row that was added. */
  void reject(long number, Refusal refusal) {
    Original original = originals.get((int) (number - first));
    List<Object> row = Arrays.asList(original.batch().row(original.index()));
    rejected.add(new Reject(number, true, row, place(number), refusal.reason()));
  }

  /** Writes the rejected rows in the order in which they came. */
  void report(Rejects rejects) {
    rejected.sort(Comparator.comparingLong(Reject::before).thenComparing(Reject::sent));
    rejected.forEach(
        reject -> rejects.add(reject.row().toArray(), reject.place(), reject.reason()));
  }
}
