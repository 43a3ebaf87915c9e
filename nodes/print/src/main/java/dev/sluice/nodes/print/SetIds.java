package dev.sluice.nodes.print;

import dev.sluice.api.FlowException;
import dev.sluice.api.Scope;
import dev.sluice.api.transaction.StoredSets;
import dev.sluice.api.transaction.StoredSets.Kind;
import dev.sluice.api.transaction.StoredSets.StoredSet;
import dev.sluice.api.value.Values;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the sets that an option names by their numbers. */
final class SetIds {
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

  private SetIds() {}

  /** The numbers in one value or an array, each once. */
  static List<Long> parse(Kind kind, @Nullable Object value) {
    List<?> values =
        Values.plain(value) instanceof List<?> array ? array : Collections.singletonList(value);
    return values.stream().map(each -> parseOne(kind, each)).distinct().toList();
  }

  static StoredSet find(Kind kind, @Nullable Object value, Scope scope) {
    long id = parseOne(kind, value);
    return scope
        .service(StoredSets.class)
        .find(kind, id)
        .orElseThrow(
            () ->
                new FlowException(
                    "There is no %s. It was deleted, is past its retention time, or is another project's."
                        .formatted(kind.describe(id))));
  }

  private static long parseOne(Kind kind, @Nullable Object value) {
    String text = Values.text(value);
    if (!NUMBER.matcher(text).matches()) {
      String origin =
          switch (kind) {
            case DATA -> "a data set, which data-mapping puts in msg.dataSetId";
            case CONTENT -> "a content set, which paginated-content puts in msg.contentSetId";
            case JOB -> "a job set, which paginated-job puts in msg.jobSetId";
          };
      throw new FlowException(
          "Expected the number of " + origin + ", but found " + Values.describe(value) + ".");
    }
    return Long.parseLong(text);
  }
}
