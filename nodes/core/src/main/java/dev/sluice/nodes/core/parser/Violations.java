package dev.sluice.nodes.core.parser;

import com.networknt.schema.Error;
import com.networknt.schema.path.NodePath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the validator's errors in the order and words of Ajv, the validator that Node-RED uses. */
final class Violations {
  private static final List<String> ORDER =
      List.of(
          "type",
          "$ref",
          "const",
          "enum",
          "not",
          "anyOf",
          "oneOf",
          "allOf",
          "then",
          "else",
          "maximum",
          "minimum",
          "exclusiveMaximum",
          "exclusiveMinimum",
          "multipleOf",
          "maxLength",
          "minLength",
          "pattern",
          "maxItems",
          "minItems",
          "additionalItems",
          "items",
          "contains",
          "uniqueItems",
          "maxProperties",
          "minProperties",
          "required",
          "propertyNames",
          "additionalProperties",
          "dependencies",
          "properties",
          "patternProperties");

  /** Keywords whose schemas apply to a member of the value, rather than to the value itself. */
  private static final Set<String> DESCENDING =
      Set.of(
          "properties",
          "patternProperties",
          "additionalProperties",
          "items",
          "additionalItems",
          "prefixItems");

  /** Keywords that hold their schemas by name. Those that hold a list are known by the index. */
  private static final Set<String> NAMING =
      Set.of("properties", "patternProperties", "dependencies", "dependentSchemas");

  /** One use of a keyword's inner schema. */
  private record Branch(@Nullable Object schema, @Nullable Object member) {}

  private final List<Violation> found = new ArrayList<>();

  private Violations() {}

  static List<Violation> of(List<Error> errors) {
    Violations violations = new Violations();
    violations.addSchema(errors, 0, 0);
    return violations.found;
  }

  /** Adds the errors of one schema, which lies this deep in their evaluation and instance paths. */
  private void addSchema(List<Error> errors, int step, int depth) {
    Map<String, List<Error>> byKeyword = new LinkedHashMap<>();
    for (Error error : errors) {
      String keyword = Objects.toString(element(error.getEvaluationPath(), step), "");
      byKeyword.computeIfAbsent(keyword, unused -> new ArrayList<>()).add(error);
    }
    byKeyword.entrySet().stream()
        .sorted(Comparator.comparing(entry -> ORDER.indexOf(entry.getKey())))
        .forEach(entry -> addKeyword(entry.getKey(), entry.getValue(), step, depth));
  }

  private void addKeyword(String keyword, List<Error> errors, int step, int depth) {
    boolean descends = DESCENDING.contains(keyword);
    List<Error> own = new ArrayList<>();
    Map<Branch, List<Error>> branches = new LinkedHashMap<>();
    for (Error error : errors) {
      Object next = element(error.getEvaluationPath(), step + 1);
      if (next == null) {
        own.add(error);
      } else {
        Object schema = NAMING.contains(keyword) || next instanceof Integer ? next : null;
        Object member = descends ? element(error.getInstanceLocation(), depth) : null;
        branches
            .computeIfAbsent(new Branch(schema, member), unused -> new ArrayList<>())
            .add(error);
      }
    }
    branches.forEach(
        (branch, inner) ->
            addSchema(inner, step + (branch.schema() == null ? 1 : 2), depth + (descends ? 1 : 0)));
    own.forEach(error -> found.add(ViolationWording.of(error)));
    if (own.isEmpty()) {
      String instancePath = pointer(errors.get(0).getInstanceLocation(), depth);
      String schemaPath = "#" + pointer(errors.get(0).getEvaluationPath(), step);
      ViolationWording.summary(keyword, instancePath, schemaPath).ifPresent(found::add);
    }
  }

  private static @Nullable Object element(NodePath path, int index) {
    return index < path.getNameCount() ? path.getElement(index) : null;
  }

  private static String pointer(NodePath path, int length) {
    NodePath start = path;
    while (start.getNameCount() > length) {
      start = start.getParent();
    }
    return start.toString();
  }
}
