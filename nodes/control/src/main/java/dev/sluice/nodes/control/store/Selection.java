package dev.sluice.nodes.control.store;

import de.bwaldvogel.mongo.backend.DocumentComparator;
import de.bwaldvogel.mongo.bson.Document;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which documents a call is about.
 *
 * @param order empty for that of the ids
 * @param limit 0 for all
 */
record Selection(@Nullable String id, Document query, Document order, int skip, int limit) {

  private static final int SORTED_AT_ONCE = 1000;

  /** The same documents, if they also match a query. */
  Selection matching(Document other) {
    return new Selection(id, other, order, skip, limit);
  }

  /** Sorts, skips and limits. With a limit, only that many are held at a time. */
  Stream<Document> window(Stream<Document> matches) {
    Stream<Document> rest = (order.isEmpty() ? matches : sorted(matches)).skip(skip);
    return limit == 0 ? rest : rest.limit(limit);
  }

  private Stream<Document> sorted(Stream<Document> matches) {
    Comparator<Document> byFields = new DocumentComparator(order);
    if (limit == 0) {
      return matches.sorted(byFields);
    }
    int needed = skip + limit;
    List<Document> best = new ArrayList<>();
    matches.forEach(
        match -> {
          best.add(match);
          if (best.size() > 2L * needed + SORTED_AT_ONCE) {
            best.sort(byFields);
            best.subList(needed, best.size()).clear();
          }
        });
    return best.stream().sorted(byFields);
  }
}
