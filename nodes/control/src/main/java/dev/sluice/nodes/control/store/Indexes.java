package dev.sluice.nodes.control.store;

import de.bwaldvogel.mongo.bson.Document;
import dev.sluice.api.FlowException;
import dev.sluice.api.documents.Shelf;
import dev.sluice.api.value.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A store's indexes: it keeps their keys up to date, and finds candidates for a query in them. */
final class Indexes {

  /** The code of a failure over an id or a unique value. */
  static final String DUPLICATE = "duplicate";

  private static final int ENTRIES_AT_ONCE = 1000;

  private final Shelf shelf;
  private List<Shelf.Index> all;

  Indexes(Shelf shelf) {
    this.shelf = shelf;
    this.all = shelf.indexes();
  }

  boolean cover(List<Shelf.Index> wanted) {
    return wanted.stream().allMatch(this::covers);
  }

  private boolean covers(Shelf.Index wanted) {
    return all.contains(wanted) || all.contains(new Shelf.Index(wanted.fields(), true));
  }

  /** Builds an index, unless the store has it. */
  void ensure(Shelf.Index index) {
    if (!covers(index)) {
      shelf.addIndex(index);
      fill(index);
      all = shelf.indexes();
    }
  }

  private void fill(Shelf.Index index) {
    List<Shelf.Entry> waiting = new ArrayList<>();
    shelf
        .all()
        .map(Documents::read)
        .forEachOrdered(
            document -> {
              entriesOf(document, keysOf(document, index)).forEach(waiting::add);
              if (waiting.size() >= ENTRIES_AT_ONCE) {
                add(waiting);
                waiting.clear();
              }
            });
    add(waiting);
  }

  Set<Shelf.Key> keysOf(Document document) {
    return all.isEmpty()
        ? Set.of()
        : all.stream().flatMap(index -> keysOf(document, index)).collect(Collectors.toSet());
  }

  private static Stream<Shelf.Key> keysOf(Document document, Shelf.Index index) {
    return Keys.combining(
            index.fields().stream().map(field -> Keys.valuesAt(document, field)).toList())
        .orElseThrow(
            () ->
                new FlowException(
                    "The arrays in %s of document %s have too many combinations for one index."
                        .formatted(describe(index), Values.describe(Documents.idOf(document)))))
        .stream()
        .map(bytes -> new Shelf.Key(index, bytes));
  }

  /** Gives documents the keys that they have now, in place of any earlier ones. */
  void replaceKeys(List<Document> documents) {
    if (!all.isEmpty()) {
      shelf.removeEntriesOf(documents.stream().map(Documents::idOf).toList());
      add(documents.stream().flatMap(each -> entriesOf(each, keysOf(each).stream())).toList());
    }
  }

  private static Stream<Shelf.Entry> entriesOf(Document document, Stream<Shelf.Key> keys) {
    return keys.map(key -> new Shelf.Entry(key, Documents.idOf(document)));
  }

  private void add(List<Shelf.Entry> entries) {
    entries.stream()
        .filter(entry -> entry.key().index().unique())
        .collect(Collectors.groupingBy(entry -> entry.key().index()))
        .forEach(this::refuseDuplicates);
    shelf.addEntries(entries);
  }

  private void refuseDuplicates(Shelf.Index index, List<Shelf.Entry> entries) {
    Map<Shelf.Key, String> holders = new HashMap<>();
    List<ByteBuffer> keys = entries.stream().map(entry -> entry.key().bytes()).toList();
    for (Shelf.Entry stored : shelf.entriesUnder(index, keys)) {
      if (shelf.get(stored.id()).isPresent()) {
        holders.put(stored.key(), stored.id());
      }
    }
    for (Shelf.Entry entry : entries) {
      String other = holders.putIfAbsent(entry.key(), entry.id());
      if (other != null) {
        throw FlowException.coded(
            "The documents %s and %s would have the same %s, which is unique. Nothing was written."
                .formatted(Values.describe(other), Values.describe(entry.id()), describe(index)),
            DUPLICATE);
      }
    }
  }

  private static String describe(Shelf.Index index) {
    return index.fields().stream().map(Values::describe).collect(Collectors.joining(" and "));
  }

  /** In order, ids among which are all matches. Empty if every document has to be looked at. */
  Optional<SortedSet<String>> idsFor(Conditions conditions) {
    Optional<List<?>> ids = conditions.choicesFor(Documents.ID);
    if (ids.isPresent()) {
      return Optional.of(sorted(ids.get().stream().map(Values::text)));
    }
    Comparator<Shelf.Index> narrowestFirst =
        Comparator.comparing((Shelf.Index index) -> !index.unique())
            .thenComparing(index -> -index.fields().size());
    return all.stream()
        .sorted(narrowestFirst)
        .flatMap(index -> byValues(index, conditions).stream())
        .findFirst()
        .or(() -> all.stream().flatMap(index -> byRange(index, conditions).stream()).findFirst());
  }

  private Optional<SortedSet<String>> byValues(Shelf.Index index, Conditions conditions) {
    List<List<?>> choices =
        index.fields().stream().flatMap(field -> conditions.choicesFor(field).stream()).toList();
    if (choices.size() < index.fields().size()) {
      return Optional.empty();
    }
    return Keys.combining(choices)
        .map(keys -> shelf.entriesUnder(index, List.copyOf(keys)))
        .map(entries -> sorted(entries.stream().map(Shelf.Entry::id)));
  }

  private Optional<SortedSet<String>> byRange(Shelf.Index index, Conditions conditions) {
    if (index.fields().size() > 1) {
      return Optional.empty();
    }
    return conditions
        .rangeOf(index.fields().get(0))
        .map(
            range ->
                sorted(shelf.idsBetween(index, Keys.lowest(range), Keys.highest(range)).stream()));
  }

  private static SortedSet<String> sorted(Stream<String> ids) {
    return ids.collect(Collectors.toCollection(TreeSet::new));
  }
}
