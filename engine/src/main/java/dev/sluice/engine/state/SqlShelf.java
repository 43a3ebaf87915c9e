package dev.sluice.engine.state;

import dev.sluice.api.Slices;
import dev.sluice.api.documents.Shelf;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

  private static final String PUT =
      "insert into documents (store, id, body, expires) values %s on conflict (store, id)"
          + " do update set body = excluded.body, expires = excluded.expires";
  private static final String ROW = "(?, ?, ?, ?)";

  // One statement serves a page, as each costs a round trip to a server.
  private static final String PAGE_OF_ROWS = String.join(", ", Collections.nCopies(PAGE, ROW));
  private static final String PAGE_OF_CHOICES = " in (?" + ", ?".repeat(PAGE - 1) + ")";
  private static final Insert PUT_DOCUMENTS = Insert.of(PUT);
  private static final Insert ADD_ENTRIES = Insert.of("insert into document_keys values %s");

  /** The two lengths of a statement that adds rows of four columns. */
  private record Insert(String one, String page) {
    static Insert of(String template) {
      return new Insert(template.formatted(ROW), template.formatted(PAGE_OF_ROWS));
    }
  }

  @Override
  public Optional<Stored> get(String id) {
    List<Stored> found = database.query(LIVE + " and id = ?", SqlShelf::stored, store, now, id);
    return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
  }

  @Override
  public Stream<Stored> getAll(List<String> ids) {
    return ids.size() == 1 ? get(ids.get(0)).stream() : pagesOf(ids).flatMap(this::getPage);
  }

  private Stream<Stored> getPage(List<String> ids) {
    Map<String, Stored> found = new HashMap<>();
    database
        .query(LIVE + " and id" + among(ids), SqlShelf::stored, valuesAmong(ids, store, now))
        .forEach(document -> found.put(document.id(), document));
    return ids.stream().map(found::get).filter(Objects::nonNull);
  }

  private static <T> Stream<List<T>> pagesOf(List<T> all) {
    return Slices.of(all, PAGE).stream();
  }

  /** Compares with at most a page of choices. */
  private static String among(List<?> choices) {
    return choices.size() == 1 ? " = ?" : PAGE_OF_CHOICES;
  }

  /** The values before {@link #among}, and then its own, filled up with the first. */
  private static Object[] valuesAmong(List<?> choices, Object... before) {
    List<Object> values = new ArrayList<>(List.of(before));
    values.addAll(choices);
    if (choices.size() > 1) {
      values.addAll(Collections.nCopies(PAGE - choices.size(), choices.get(0)));
    }
    return values.toArray();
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
    database.update(PUT_DOCUMENTS.one(), valuesOf(document).toArray());
  }

  private Stream<@Nullable Object> valuesOf(Stored document) {
    return Stream.of(store, document.id(), document.json(), document.expires());
  }

  @Override
  public void putAll(List<Stored> documents) {
    insert(PUT_DOCUMENTS, documents, this::valuesOf);
  }

  private <T> void insert(Insert sql, List<T> rows, Function<T, Stream<@Nullable Object>> cells) {
    for (List<T> page : Slices.of(rows, PAGE)) {
      if (page.size() == PAGE) {
        database.update(sql.page(), page.stream().flatMap(cells).toArray());
      } else {
        page.forEach(row -> database.update(sql.one(), cells.apply(row).toArray()));
      }
    }
  }

  @Override
  public void removeAll(List<String> ids) {
    removeEntriesOf(ids);
    deleteFrom("documents", ids);
  }

  private void deleteFrom(String table, List<String> ids) {
    String sql = "delete from " + table + " where store = ? and id";
    pagesOf(ids).forEach(page -> database.update(sql + among(page), valuesAmong(page, store)));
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
  public List<Entry> entriesUnder(Index index, List<ByteBuffer> keys) {
    return pagesOf(keys.stream().map(SqlShelf::bytes).toList())
        .flatMap(page -> entriesUnderPage(index, page).stream())
        .toList();
  }

  private List<Entry> entriesUnderPage(Index index, List<byte[]> keys) {
    return database.query(
        "select key, id from document_keys where store = ? and fields = ? and key" + among(keys),
        row -> new Entry(new Key(index, ByteBuffer.wrap(row.getBytes(1))), row.getString(2)),
        valuesAmong(keys, store, name(index)));
  }

  @Override
  public void addEntries(List<Entry> entries) {
    insert(
        ADD_ENTRIES,
        entries,
        entry ->
            Stream.of(store, name(entry.key().index()), bytes(entry.key().bytes()), entry.id()));
  }

  @Override
  public void removeEntriesOf(List<String> ids) {
    deleteFrom("document_keys", ids);
  }

  private static byte[] bytes(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }
}
