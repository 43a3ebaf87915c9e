package dev.sluice.engine.run;

import dev.sluice.engine.rows.SharedRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a run that are not closed yet, oldest first, each with the scope that must close it.
 */
final class OpenRows {
  private final Map<SharedRows, RunScope> owners = new LinkedHashMap<>();

  /** Asked for each message that is parked, so it takes no lock. */
  private volatile boolean empty = true;

  synchronized void add(SharedRows rows, RunScope owner) {
    owners.put(rows, owner);
    empty = false;
  }

  synchronized void remove(SharedRows rows) {
    owners.remove(rows);
    empty = owners.isEmpty();
  }

  boolean isEmpty() {
    return empty;
  }

  synchronized void handOver(RunScope from, RunScope to) {
    owners.replaceAll((rows, owner) -> owner == from ? to : owner);
  }

  /** Newest first, so that rows come before those that they are made from. */
  synchronized List<SharedRows> ownedBy(Predicate<RunScope> isOwner) {
    if (owners.isEmpty()) {
      return List.of();
    }
    List<SharedRows> owned = new ArrayList<>();
    owners.forEach(
        (rows, owner) -> {
          if (isOwner.test(owner)) {
            owned.add(rows);
          }
        });
    Collections.reverse(owned);
    return owned;
  }

  /** The open rows anywhere in a value. */
  static List<SharedRows> within(@Nullable Object value) {
    List<SharedRows> found = new ArrayList<>();
    collect(value, found);
    return found;
  }

  private static void collect(@Nullable Object value, List<SharedRows> found) {
    if (value instanceof SharedRows rows && !rows.isClosed()) {
      found.add(rows);
    } else if (value instanceof Map<?, ?> object) {
      object.values().forEach(field -> collect(field, found));
    } else if (value instanceof List<?> array) {
      array.forEach(element -> collect(element, found));
    }
  }
}
