package dev.sluice.nodes.control.store;

import de.bwaldvogel.mongo.bson.Document;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a query demands of single fields, whatever else it says. */
final class Conditions {

  private final Document query;
  private final Map<String, List<?>> choices = new LinkedHashMap<>();
  private final Map<String, Range> ranges = new LinkedHashMap<>();

  /** Bounds that count as included. One of them may be missing. */
  record Range(@Nullable Object lowest, @Nullable Object highest) {}

  Conditions(Document query) {
    this.query = query;
    gather(query);
  }

  Document query() {
    return query;
  }

  /** The values of which a field must have one. */
  Optional<List<?>> choicesFor(String path) {
    return Optional.ofNullable(choices.get(path));
  }

  Optional<Range> rangeOf(String path) {
    return Optional.ofNullable(ranges.get(path));
  }

  private void gather(Document part) {
    part.forEach(
        (key, condition) -> {
          if (key.equals("$and") && condition instanceof List<?> parts) {
            parts.forEach(each -> gather((Document) each));
          } else if (IndexedField.isPlain(key)) {
            note(
                key,
                condition instanceof Document operators
                    ? operators
                    : new Document("$eq", condition));
          }
        });
  }

  private void note(String path, Document operators) {
    Object equal = operators.get("$eq");
    // With these the library ignores the operators beside them.
    if (Stream.of("$regex", "$all", "$ne", "$nin").anyMatch(operators::containsKey)) {
      return;
    }
    if (Keys.isScalar(equal)) {
      choices.put(path, List.of(equal));
    } else if (operators.get("$in") instanceof List<?> values
        && values.stream().allMatch(Keys::isScalar)) {
      choices.put(path, values);
    } else {
      Object lowest = bound(operators, "$gt", "$gte");
      Object highest = bound(operators, "$lt", "$lte");
      if (lowest != null || highest != null) {
        ranges.put(path, new Range(lowest, highest));
      }
    }
  }

  private static @Nullable Object bound(Document operators, String excluding, String including) {
    return Stream.of(excluding, including)
        .map(operators::get)
        .filter(Keys::isScalar)
        .findFirst()
        .orElse(null);
  }

  /**
   * The library compares in floating point, in which numbers of 20 digits equal their neighbours.
   */
  boolean numbersAreEqualIn(Document document) {
    for (Map.Entry<String, List<?>> choice : choices.entrySet()) {
      if (choice.getValue().stream().anyMatch(Number.class::isInstance)
          && Keys.valuesAt(document, choice.getKey()).stream()
              .noneMatch(value -> isAmong(value, choice.getValue()))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isAmong(Object value, List<?> values) {
    if (!(value instanceof Number number)) {
      return values.contains(value);
    }
    BigDecimal exact = Documents.decimal(number);
    return values.stream()
        .anyMatch(
            each -> each instanceof Number other && Documents.decimal(other).compareTo(exact) == 0);
  }
}
