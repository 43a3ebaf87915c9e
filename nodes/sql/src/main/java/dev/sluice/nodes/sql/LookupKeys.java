package dev.sluice.nodes.sql;

import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The option that says what must match.
 *
 * @param pairs from a column of the rows to a column of the query
 */
record LookupKeys(Map<String, String> pairs) {
  static LookupKeys fromOption(Object option) {
    Map<String, String> pairs = new LinkedHashMap<>();
    if (option instanceof Map<?, ?> mapping) {
      mapping.forEach((inRows, inQuery) -> pairs.put(name(inRows), name(inQuery)));
    } else {
      Values.elements(option).forEach(both -> pairs.put(name(both), name(both)));
    }
    if (pairs.isEmpty()) {
      throw new OptionException("A lookup needs at least one key.");
    }
    return new LookupKeys(pairs);
  }

  private static String name(@Nullable Object value) {
    if (!(value instanceof String name) || name.contains("{{")) {
      throw new OptionException(
          "Expected the name of a column, as in {customer_id: id}, but found "
              + Values.describe(value)
              + ". To work a key out, put a map step first.");
    }
    return name;
  }
}
