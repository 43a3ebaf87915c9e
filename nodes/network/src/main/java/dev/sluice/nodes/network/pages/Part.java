package dev.sluice.nodes.network.pages;

import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An option that names fields of the answers. A slip in one would look like an empty field. */
enum Part {
  RECORDS("records"),
  NEXT("next"),
  HAS_MORE("hasMore"),
  COLUMNS("columns");

  private static final int MOST_LISTED = 20;

  private final String option;

  Part(String option) {
    this.option = option;
  }

  /** Spelt as the options are, where other choices have hyphens. */
  static Part fromOption(@Nullable Object raw) {
    for (Part part : values()) {
      if (part.option.equals(raw)) {
        return part;
      }
    }
    List<String> options = Stream.of(values()).map(part -> part.option).toList();
    throw new OptionException(
        Values.describe(raw)
            + " is not a choice here."
            + Suggestions.forName(Values.text(raw), options));
  }

  FlowException missingIn(@Nullable Object page) {
    return missing("\"" + option + "\" leads to no field." + describeFields(page));
  }

  /** A sentence with a leading blank, or nothing. It shows none of the page's values. */
  static String describeFields(@Nullable Object page) {
    List<String> fields = fieldsOf(page).stream().limit(MOST_LISTED).toList();
    return fields.isEmpty() ? "" : " The page has the fields " + String.join(", ", fields) + ".";
  }

  FlowException missing(String problem) {
    return new FlowException(
        problem
            + " Check the spelling. If the service leaves it out when it is empty, add mayLack: ["
            + option
            + "].");
  }

  private static List<String> fieldsOf(@Nullable Object page) {
    List<String> fields = new ArrayList<>();
    if (page instanceof Map<?, ?> object) {
      Values.object(object)
          .forEach(
              (name, value) -> {
                if (value instanceof Map<?, ?> inner && !inner.isEmpty()) {
                  inner.keySet().forEach(key -> fields.add(name + "." + key));
                } else {
                  fields.add(name);
                }
              });
    }
    return fields;
  }
}
