package dev.sluice.jdbc;

import java.io.ByteArrayOutputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Appends and savepoints that a session has not sent yet, in their order. Appends that follow each
 * other with one command go as one, and a savepoint that ends before it is sent costs nothing.
 */
public final class HeldWork {
  private static final int MOST_BYTES = 4 << 20;

  private final List<Entry> entries = new ArrayList<>();
  private long bytes;

  /** No savepoint comes before this index. */
  private int released;

  /** A bulk command that reads whole rows. */
  public interface Command {
    /** Equal for two commands whose rows may be joined. */
    String text();

    void send(byte[] rows, int from, int to) throws SQLException;
  }

  interface Entry {
    void send() throws SQLException;
  }

  private record Append(Command command, ByteArrayOutputStream rows) implements Entry {
    @Override
    public void send() throws SQLException {
      command.send(rows.toByteArray(), 0, rows.size());
    }
  }

  /** Returns false if it holds too much already. */
  boolean add(Command command, byte[] rows, int length) {
    if (bytes + length > MOST_BYTES) {
      return false;
    }
    bytes += length;
    Append append = new Append(command, new ByteArrayOutputStream(length));
    append.rows.write(rows, 0, length);
    entries.add(append);
    return true;
  }

  void addSavepoint(Entry savepoint) {
    entries.add(savepoint);
  }

  /** Forgets a savepoint. Returns false if it has been sent. */
  boolean release(Entry savepoint) {
    int index = entries.lastIndexOf(savepoint);
    if (index >= 0) {
      entries.remove(index);
    }
    return index >= 0;
  }

  /** Forgets a savepoint and all that came after it. Returns false if it has been sent. */
  boolean undo(Entry savepoint) {
    int index = entries.lastIndexOf(savepoint);
    if (index >= 0) {
      entries.subList(index, entries.size()).clear();
    }
    return index >= 0;
  }

  void releaseAll() {
    entries.subList(released, entries.size()).removeIf(entry -> !(entry instanceof Append));
    released = entries.size();
  }

  void clear() {
    entries.clear();
    bytes = 0;
    released = 0;
  }

  void send() throws SQLException {
    if (entries.isEmpty()) {
      return;
    }
    List<Entry> joined = joined();
    clear();
    for (Entry entry : joined) {
      entry.send();
    }
  }

  private List<Entry> joined() {
    List<Entry> joined = new ArrayList<>();
    Entry last = null;
    for (Entry entry : entries) {
      if (last instanceof Append earlier
          && entry instanceof Append later
          && earlier.command.text().equals(later.command.text())) {
        earlier.rows.writeBytes(later.rows.toByteArray());
      } else {
        joined.add(entry);
        last = entry;
      }
    }
    return joined;
  }
}
