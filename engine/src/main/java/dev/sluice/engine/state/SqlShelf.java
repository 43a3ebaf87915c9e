package dev.sluice.engine.state;

import dev.sluice.api.documents.Shelf;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One store's rows, in the transaction that is open.
 *
 * @param knownIndexes those that this transaction has looked up, by store
 */
record SqlShelf(
    StateDatabase database, String store, long now, Map<String, List<Index>> knownIndexes)
    implements Shelf {

  private static final String LIVE =
      "select id, body, expires from documents where store = ? and (expires is null or expires > ?)";
  private static final int PAGE = 100;

  @Override
  public Optional<Stored> get(String id) {
    List<Stored> found = database.query(LIVE + " and id = ?", SqlShelf::stored, store, now, id);
    return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
  }

  @Override
  public Stream<Stored> all() {
    return Stream.iterate(
            pageAfter(""),
            page -> !page.isEmpty(),
            page -> pageAfter(page.get(page.size() - 1).id()))
        .flatMap(List::stream);
  }

  private List<Stored> pageAfter(String id) {
    return database.query(
        LIVE + " and id > ? order by id limit " + PAGE, SqlShelf::stored, store, now, id);
  }

  private static Stored stored(ResultSet row) throws SQLException {
    long expires = row.getLong(3);
    Long unlessNever = row.wasNull() ? null : expires;
    return new Stored(row.getString(1), row.getString(2), unlessNever);
  }

  @Override
  public void put(Stored document) {
    database.update(
        "insert into documents (store, id, body, expires) values (?, ?, ?, ?) on conflict (store, id)"
            + " do update set body = excluded.body, expires = excluded.expires",
        store,
        document.id(),
        document.json(),
        document.expires());
  }

  @Override
  public void remove(String id) {
    removeKeys(id);
    database.update("delete from documents where store = ? and id = ?", store, id);
  }

  @Override
  public List<Index> indexes() {
    return knownIndexes.computeIfAbsent(store, unused -> storedIndexes());
  }

  private List<Index> storedIndexes() {
    return database.query(
        "select fields, is_unique from document_indexes where store = ? order by fields",
        SqlShelf::index,
        store);
  }

  private static Index index(ResultSet row) throws SQLException {
    List<?> fields = Values.elements(Json.parse(row.getString(1)));
    return new Index(fields.stream().map(String.class::cast).toList(), row.getInt(2) == 1);
  }

  private static String name(Index index) {
    return Json.write(index.fields());
  }

  @Override
  public void addIndex(Index index) {
    dropIndex(index);
    database.update(
        "insert into document_indexes values (?, ?, ?)",
        store,
        name(index),
        index.unique() ? 1 : 0);
  }

  @Override
  public void dropIndex(Index index) {
    knownIndexes.remove(store);
    database.update("delete from document_keys where store = ? and fields = ?", store, name(index));
    database.update(
        "delete from document_indexes where store = ? and fields = ?", store, name(index));
  }

  @Override
  public List<String> idsBetween(Index index, ByteBuffer first, ByteBuffer last) {
    return database.query(
        "select id from document_keys where store = ? and fields = ? and key between ? and ?",
        row -> row.getString(1),
        store,
        name(index),
        bytes(first),
        bytes(last));
  }

  @Override
  public void addKey(String id, Key key) {
    database.update(
        "insert into document_keys values (?, ?, ?, ?)",
        store,
        name(key.index()),
        bytes(key.bytes()),
        id);
  }

  @Override
  public void removeKeys(String id) {
    database.update("delete from document_keys where store = ? and id = ?", store, id);
  }

  private static byte[] bytes(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }
}
