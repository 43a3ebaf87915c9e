package dev.sluice.nodes.control.store;

import de.bwaldvogel.mongo.backend.DefaultQueryMatcher;
import de.bwaldvogel.mongo.backend.QueryMatcher;
import de.bwaldvogel.mongo.bson.Document;
import de.bwaldvogel.mongo.exception.MongoServerException;
import dev.sluice.api.FlowException;
import dev.sluice.api.documents.Shelf;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operations on one store, during one call of {@link DocumentStores}. */
final class Store {

  private static final long MOST_RESULT_CHARACTERS = 64L << 20;

  private final Shelf shelf;
  private final QueryMatcher matcher = new DefaultQueryMatcher();
  private @Nullable Indexes indexes;

  Store(Shelf shelf) {
    this.shelf = shelf;
  }

  private Indexes indexes() {
    if (indexes == null) {
      indexes = new Indexes(shelf);
    }
    return indexes;
  }

  void declare(List<Shelf.Index> wanted) {
    wanted.forEach(index -> indexes().ensure(index));
  }

  List<Object> find(Selection selection) {
    return inLibrary("query", () -> collect(selection.window(matches(selection))));
  }

  /** The selection's window applies to what the stages give. */
  List<Object> aggregate(List<Document> pipeline, Selection selection) {
    boolean narrows = !pipeline.isEmpty() && pipeline.get(0).get("$match") instanceof Document;
    Selection source =
        narrows
            ? selection.matching((Document) Objects.requireNonNull(pipeline.get(0).get("$match")))
            : selection;
    return inLibrary(
        "aggregation",
        () -> collect(selection.window(Workbench.aggregate(pipeline, matches(source)))));
  }

  private static List<Object> collect(Stream<Document> documents) {
    List<Object> values = new ArrayList<>();
    AtomicLong characters = new AtomicLong();
    documents.forEachOrdered(
        document -> {
          Object value = Documents.value(document);
          values.add(value);
          if (values.size() > 1
              && characters.addAndGet(Json.write(value).length()) > MOST_RESULT_CHARACTERS) {
            throw new FlowException(
                "The documents that were found pass %d MiB at number %d. Take fewer at a time, with \"limit\"."
                    .formatted(MOST_RESULT_CHARACTERS >> 20, values.size()));
          }
        });
    return values;
  }

  private Stream<Document> matches(Selection selection) {
    Conditions conditions = new Conditions(selection.query());
    return candidates(selection.id(), conditions)
        .map(Documents::read)
        .filter(document -> isMatch(document, conditions));
  }

  private boolean isMatch(Document document, Conditions conditions) {
    return matcher.matches(document, conditions.query()) && conditions.numbersAreEqualIn(document);
  }

  private Stream<Shelf.Stored> candidates(@Nullable String id, Conditions conditions) {
    Optional<? extends Collection<String>> ids =
        id == null ? indexes().idsFor(conditions) : Optional.of(List.of(id));
    return ids.map(known -> shelf.getAll(List.copyOf(known))).orElseGet(shelf::all);
  }

  private List<String> idsOf(Selection selection) {
    return selection.window(matches(selection)).map(Documents::idOf).toList();
  }

  long insert(List<Document> documents, @Nullable Long expires) {
    refuseDuplicates(documents.stream().map(Documents::idOf).toList());
    indexes().replaceKeys(documents);
    shelf.putAll(documents.stream().map(document -> stored(document, expires)).toList());
    return documents.size();
  }

  private void refuseDuplicates(List<String> ids) {
    Set<String> taken =
        shelf.getAll(ids).map(Shelf.Stored::id).collect(Collectors.toCollection(HashSet::new));
    for (String id : ids) {
      if (!taken.add(id)) {
        throw FlowException.coded(
            "There is already a document " + Values.describe(id) + ". Nothing was written.",
            Indexes.DUPLICATE);
      }
    }
  }

  void put(Document document, @Nullable Long expires) {
    indexes().replaceKeys(List.of(document));
    shelf.put(stored(document, expires));
  }

  private static Shelf.Stored stored(Document document, @Nullable Long expires) {
    return new Shelf.Stored(Documents.idOf(document), Documents.json(document), expires);
  }

  /** Returns how many documents matched or were inserted. Without a new expiry they keep theirs. */
  long update(Selection selection, Update update, @Nullable Long expires) {
    return inLibrary(
        "update",
        () -> {
          long count = updateMatches(selection, update, expires);
          if (count == 0 && update.upsert()) {
            return insert(List.of(update.newDocument(selection.id(), selection.query())), expires);
          }
          return count;
        });
  }

  private long updateMatches(Selection selection, Update update, @Nullable Long expires) {
    boolean isJustAnId =
        selection.id() != null && selection.query().isEmpty() && selection.skip() == 0;
    List<String> ids =
        isJustAnId ? List.of(Objects.requireNonNull(selection.id())) : idsOf(selection);
    if (update.replaces() && ids.size() > 1) {
      throw new FlowException(
          "A document without operators replaces one document, but "
              + ids.size()
              + " match. Put its fields under $set.");
    }
    AtomicLong count = new AtomicLong();
    shelf
        .getAll(ids)
        .forEachOrdered(
            stored -> {
              updateOne(stored, selection.query(), update, expires);
              count.incrementAndGet();
            });
    return count.get();
  }

  private void updateOne(
      Shelf.Stored stored, Document query, Update update, @Nullable Long expires) {
    Document document = Documents.read(stored);
    Set<Shelf.Key> keysBefore = indexes().keysOf(document);
    update.applyTo(document, query);
    if (!indexes().keysOf(document).equals(keysBefore)) {
      indexes().replaceKeys(List.of(document));
    }
    shelf.put(
        new Shelf.Stored(
            stored.id(), Documents.json(document), expires == null ? stored.expires() : expires));
  }

  long delete(Selection selection) {
    List<String> ids = inLibrary("query", () -> idsOf(selection));
    shelf.removeAll(ids);
    return ids.size();
  }

  /** The library checks few operands, and fails on the others with whatever comes of them. */
  private static <T> T inLibrary(String what, Supplier<T> work) {
    try {
      return work.get();
    } catch (FlowException known) {
      throw known;
    } catch (MongoServerException e) {
      throw new FlowException(
          "Cannot run the " + what + ": " + Documents.unescaped(e.getMessageWithoutErrorCode()), e);
    } catch (ClassCastException
        | NullPointerException
        | IndexOutOfBoundsException
        | NoSuchElementException e) {
      throw new FlowException(
          "Cannot run the "
              + what
              + ": an operator has the wrong kind of value, such as $in without an array.",
          e);
    } catch (RuntimeException e) {
      throw new FlowException("Cannot run the " + what + ": " + e.getMessage(), e);
    }
  }

  /** Waits for a write, and throws its failure. */
  static <T> T await(CompletableFuture<T> write) {
    try {
      return write.join();
    } catch (CompletionException e) {
      throw explained(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  static FlowException explained(Throwable failure) {
    return failure instanceof FlowException known
        ? known
        : new FlowException("Cannot write to the store: " + failure, failure);
  }
}
