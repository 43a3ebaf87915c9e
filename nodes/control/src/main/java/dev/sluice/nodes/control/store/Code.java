package dev.sluice.nodes.control.store;

import de.bwaldvogel.mongo.bson.Decimal128;
import de.bwaldvogel.mongo.bson.Document;
import dev.sluice.api.FlowException;
import dev.sluice.api.option.JsonTemplate;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a rendered template into a query, an update or a pipeline. Only what the author wrote can
 * be an operator or a path. All that was filled in is data.
 */
final class Code {

  /** Marks what is filled in. */
  static final JsonTemplate.Filling FILLING =
      new JsonTemplate.Filling() {
        @Override
        public Object value(@Nullable Object value) {
          return new Filled(value);
        }

        @Override
        public String inKey(String text) {
          return Documents.escaped(text);
        }
      };

  private static final Pattern DOLLAR_INSIDE_A_NAME =
      Pattern.compile("(?<=[^.])" + Documents.DOLLAR);
  private static final Set<String> CONNECTIVES = Set.of("$and", "$or", "$nor");
  private static final Set<String> EQUALITIES = Set.of("$eq", "$ne", "$in", "$nin", "$not");
  private static final Set<String> STAGES_WITH_OTHER_STORES =
      Set.of("$lookup", "$graphLookup", "$out", "$merge", "$indexStats");

  private record Filled(@Nullable Object value) {}

  private Code() {}

  static boolean isFilledIn(@Nullable Object rendered) {
    return rendered instanceof Filled;
  }

  static Document query(@Nullable Object rendered) {
    return withExactObjects(withIdsAsText(object("query", convert(rendered, false))));
  }

  /** A document that was stored with the id 7 has the id "7", and the number must still name it. */
  private static Document withIdsAsText(Document query) {
    query.computeIfPresent(Documents.ID, (field, condition) -> idsAsText(condition));
    for (String connective : CONNECTIVES) {
      if (query.get(connective) instanceof List<?> parts) {
        parts.forEach(part -> withIdsAsText(object("Each part of " + connective, part)));
      }
    }
    return query;
  }

  private static @Nullable Object idsAsText(@Nullable Object condition) {
    if (condition instanceof List<?> ids) {
      return ids.stream().map(Code::idsAsText).toList();
    }
    if (condition instanceof Document operators) {
      for (String operator : EQUALITIES) {
        operators.computeIfPresent(operator, (unused, operand) -> idsAsText(operand));
      }
    }
    return condition instanceof Number ? Values.text(Documents.value(condition)) : condition;
  }

  static Document update(@Nullable Object rendered) {
    Document update = object("document", convert(rendered, false));
    update.forEach(
        (key, fields) -> {
          if (key.startsWith("$")) {
            object(key, fields);
          }
        });
    return update;
  }

  static Document order(@Nullable Object rendered) {
    Document order = object("sort", convert(rendered, false));
    order.forEach(
        (field, direction) -> {
          if (!(direction instanceof Long sign) || Math.abs(sign) != 1) {
            throw new FlowException(
                "Sort by "
                    + Values.describe(field)
                    + " with 1 for ascending or -1 for descending.");
          }
        });
    return order;
  }

  static List<Document> pipeline(@Nullable Object rendered) {
    if (rendered instanceof Filled) {
      throw new FlowException(
          "The stages cannot be filled in. Write them in the flow, and fill in their values.");
    }
    return stages(convert(rendered, true));
  }

  private static List<Document> stages(@Nullable Object pipeline) {
    return Values.elements(pipeline).stream()
        .map(stage -> stage(object("A stage", stage)))
        .toList();
  }

  private static Document stage(Document written) {
    Document stage = new Document();
    written.forEach(
        (name, options) -> {
          if (STAGES_WITH_OTHER_STORES.contains(name)) {
            throw new FlowException(
                name + " is not available, as an aggregation only reads its own store.");
          }
          switch (name) {
            case "$match" -> stage.put(name, withExactObjects(object(name, options)));
            case "$group" -> stage.put(name, withExactSums(object(name, options)));
            case "$set" -> stage.put("$addFields", options);
            case "$facet" -> {
              Document facets = new Document();
              object(name, options).forEach((facet, inner) -> facets.put(facet, stages(inner)));
              stage.put(name, facets);
            }
            default -> stage.put(name, options);
          }
        });
    return stage;
  }

  /** The library adds integers in 64 bits, which wrap around, unless a decimal is among them. */
  private static Document withExactSums(Document group) {
    group.forEach(
        (field, accumulator) -> {
          if (!field.equals("_id") && accumulator instanceof Document sum) {
            sum.computeIfPresent(
                "$sum",
                (unused, term) -> new Document("$sum", List.of(Decimal128.POSITIVE_ZERO, term)));
          }
        });
    return group;
  }

  private static Document object(String what, @Nullable Object converted) {
    if (converted instanceof Document document) {
      return document;
    }
    throw new FlowException(
        what + " must be an object, but is " + Values.describe(Documents.value(converted)) + ".");
  }

  /** In an expression, text that starts with $ would name a field. */
  private static @Nullable Object convert(@Nullable Object rendered, boolean inExpression) {
    if (rendered instanceof Filled filled) {
      Object data = Documents.of(filled.value());
      return inExpression && hasDollarText(data) ? new Document("$literal", data) : data;
    }
    if (rendered instanceof Map<?, ?> object) {
      Document document = new Document();
      Values.object(object)
          .forEach(
              (key, field) ->
                  document.put(path(key), convert(field, isExpression(key, inExpression))));
      return document;
    }
    if (rendered instanceof List<?> array) {
      List<Object> elements = new ArrayList<>(array);
      elements.replaceAll(element -> convert(element, inExpression));
      return elements;
    }
    return Documents.of(rendered);
  }

  /** Filled-in text is escaped as if it began a name. */
  private static String path(String key) {
    return key.indexOf(Documents.DOLLAR) < 0
        ? key
        : DOLLAR_INSIDE_A_NAME.matcher(key).replaceAll("\\$");
  }

  private static boolean isExpression(String key, boolean inExpression) {
    return key.equals("$expr")
        || (inExpression && !key.equals("$match") && !key.equals("$literal"));
  }

  private static boolean hasDollarText(@Nullable Object data) {
    if (data instanceof Document document) {
      return document.values().stream().anyMatch(Code::hasDollarText);
    }
    if (data instanceof List<?> array) {
      return array.stream().anyMatch(Code::hasDollarText);
    }
    return data instanceof String text && text.startsWith("$");
  }

  /**
   * Spells out that an object in a query is to be equal. The library would take it for a further
   * query on anything but an object, so that {} matched every text.
   */
  private static Document withExactObjects(Document query) {
    Document exact = new Document();
    query.forEach((key, operand) -> exact.put(key, exactOperand(key, operand)));
    return exact;
  }

  private static @Nullable Object exactOperand(String key, @Nullable Object operand) {
    if (CONNECTIVES.contains(key) && operand instanceof List<?> queries) {
      return queries.stream()
          .map(each -> withExactObjects(object("Each part of " + key, each)))
          .toList();
    }
    if (key.equals("$all") && operand instanceof List<?> values) {
      return values.stream().map(Code::exactCondition).toList();
    }
    if (key.equals("$elemMatch") && operand instanceof Document inner) {
      return withExactObjects(inner);
    }
    return key.startsWith("$") && !key.equals("$not") ? operand : exactCondition(operand);
  }

  private static @Nullable Object exactCondition(@Nullable Object condition) {
    if (!(condition instanceof Document document)) {
      return condition;
    }
    return hasOperators(document) ? withExactObjects(document) : new Document("$eq", document);
  }

  static boolean hasOperators(Document document) {
    for (String key : document.keySet()) {
      if (key.startsWith("$")) {
        return true;
      }
    }
    return false;
  }
}
