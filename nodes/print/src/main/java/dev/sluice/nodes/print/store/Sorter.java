package dev.sluice.nodes.print.store;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.ValueCodec;
import dev.sluice.api.value.Values;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;

/** Sorts any number of entries by a {@link SortKey}, in flat memory. Ties keep their order. */
public final class Sorter implements AutoCloseable {
  private static final long MEMORY = 16 << 20;
  private static final int ENTRY_OVERHEAD = 64;

  private final Path folder;
  private final long memory;
  private final ValueCodec codec = new ValueCodec();
  private final List<Entry> held = new ArrayList<>();
  private final List<Spill> spills = new ArrayList<>();
  private final List<InputStream> open = new ArrayList<>();
  private long weight;
  private long size;

  @SuppressWarnings("ArrayRecordComponent") // Entries are ordered, but never tested for equality.
  private record Entry(byte[] key, byte[] values) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      return Arrays.compareUnsigned(key, other.key);
    }

    List<Object> decode() {
      return Values.array(
          (List<?>) Objects.requireNonNull(ValueCodec.read(ByteBuffer.wrap(values))));
    }
  }

  /** A file of sorted entries. */
  private record Spill(Path file, int entries) {}

  /** The least entry that is left of a spill. */
  private record Head(Entry entry, int spill, DataInputStream rest, int left) {}

  /** What does not fit into memory goes to files in the folder. */
  public Sorter(Path folder) {
    this(folder, MEMORY);
  }

  Sorter(Path folder, long memory) {
    this.folder = folder;
    this.memory = memory;
  }

  public void add(byte[] key, List<?> values) {
    codec.write(values);
    ByteBuffer encoded = codec.take();
    byte[] bytes = new byte[encoded.remaining()];
    encoded.get(bytes);
    held.add(new Entry(key, bytes));
    size++;
    weight += ENTRY_OVERHEAD + key.length + bytes.length;
    if (weight > memory) {
      spill();
    }
  }

  public long size() {
    return size;
  }

  public void forEach(Consumer<List<Object>> action) {
    inOrder(entry -> action.accept(entry.decode()));
  }

  /** Hands over the entries with one key together. */
  public void forEachGroup(Consumer<List<List<Object>>> action) {
    List<Entry> group = new ArrayList<>();
    Runnable handOver =
        () -> {
          action.accept(group.stream().map(Entry::decode).toList());
          group.clear();
        };
    inOrder(
        entry -> {
          if (!group.isEmpty() && group.get(0).compareTo(entry) != 0) {
            handOver.run();
          }
          group.add(entry);
        });
    if (!group.isEmpty()) {
      handOver.run();
    }
  }

  private void inOrder(Consumer<Entry> action) {
    if (spills.isEmpty()) {
      Collections.sort(held);
      held.forEach(action);
      return;
    }
    spill();
    try {
      merge(action);
    } catch (IOException e) {
      throw FlowException.io("sort in", folder, e);
    }
  }

  private void spill() {
    Collections.sort(held);
    try {
      Path file = Files.createTempFile(folder, "sort", ".part");
      spills.add(new Spill(file, held.size()));
      try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
        for (Entry entry : held) {
          out.writeInt(entry.key().length);
          out.write(entry.key());
          out.writeInt(entry.values().length);
          out.write(entry.values());
        }
      }
    } catch (IOException e) {
      throw FlowException.io("sort in", folder, e);
    }
    held.clear();
    weight = 0;
  }

  private void merge(Consumer<Entry> action) throws IOException {
    Queue<Head> heads =
        new PriorityQueue<>(Comparator.comparing(Head::entry).thenComparingInt(Head::spill));
    for (int i = 0; i < spills.size(); i++) {
      var in =
          new DataInputStream(new BufferedInputStream(Files.newInputStream(spills.get(i).file())));
      open.add(in);
      advance(heads, i, in, spills.get(i).entries());
    }
    while (!heads.isEmpty()) {
      Head least = heads.remove();
      action.accept(least.entry());
      advance(heads, least.spill(), least.rest(), least.left());
    }
  }

  private static void advance(Queue<Head> heads, int spill, DataInputStream in, int left)
      throws IOException {
    if (left > 0) {
      byte[] key = in.readNBytes(in.readInt());
      heads.add(new Head(new Entry(key, in.readNBytes(in.readInt())), spill, in, left - 1));
    }
  }

  @Override
  public void close() {
    try {
      for (InputStream in : open) {
        in.close();
      }
      for (Spill spill : spills) {
        Files.deleteIfExists(spill.file());
      }
    } catch (IOException e) {
      throw FlowException.io("sort in", folder, e);
    }
  }
}
