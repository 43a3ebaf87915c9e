package dev.sluice.api.documents;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One store's documents and index keys, during one call of {@link DocumentStores}. It knows nothing
 * of what they mean. Documents that have expired are not seen.
 */
public interface Shelf {

  /**
   * A document.
   *
   * @param expires milliseconds since 1970, or null for never
   */
  record Stored(String id, String json, @Nullable Long expires) {}

  /** Fields whose values lead to documents. */
  record Index(List<String> fields, boolean unique) {}

  /** A place in an index. Keys are ordered as unsigned bytes. */
  record Key(Index index, ByteBuffer bytes) {}

  /** A key that leads to a document. */
  record Entry(Key key, String id) {}

  Optional<Stored> get(String id);

  /** Those that there are, in the order of the ids, read as they are needed. */
  Stream<Stored> getAll(List<String> ids);

  /** All documents in order of id, read as they are needed. */
  Stream<Stored> all();

  void put(Stored document);

  /** Their ids differ. */
  void putAll(List<Stored> documents);

  /** Removes documents with their keys. */
  void removeAll(List<String> ids);

  List<Index> indexes();

  /** Declares an index, in place of one on the same fields. The caller adds its keys. */
  void addIndex(Index index);

  void dropIndex(Index index);

  /** The ids under keys from one to another, both included. Some may have expired. */
  List<String> idsBetween(Index index, ByteBuffer first, ByteBuffer last);

  /** The entries under some keys. Their documents may have expired. */
  List<Entry> entriesUnder(Index index, List<ByteBuffer> keys);

  void addEntries(List<Entry> entries);

  void removeEntriesOf(List<String> ids);
}
