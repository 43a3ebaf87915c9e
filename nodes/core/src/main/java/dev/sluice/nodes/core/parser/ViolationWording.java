package dev.sluice.nodes.core.parser;

import com.networknt.schema.Error;
import dev.sluice.api.value.Json;
import dev.sluice.expressions.nodered.JavaScript;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The parameters and message with which Node-RED reports each keyword of JSON Schema. */
final class ViolationWording {
  private static final Map<String, String> COMPARISONS =
      Map.of("maximum", "<=", "minimum", ">=", "exclusiveMaximum", "<", "exclusiveMinimum", ">");

  private final Error error;
  private final String keyword;

  private ViolationWording(Error error) {
    this.error = error;
    this.keyword = error.getKeyword();
  }

  static Violation of(Error error) {
    return new ViolationWording(error).word();
  }

  /** What follows the violations of a keyword's inner schemas, if anything. */
  static Optional<Violation> summary(String keyword, String instancePath, String schemaPath) {
    return switch (keyword) {
      case "anyOf" ->
          Optional.of(
              new Violation(
                  instancePath,
                  schemaPath + "/anyOf",
                  keyword,
                  Map.of(),
                  "must match a schema in anyOf"));
      case "then", "else" ->
          Optional.of(
              new Violation(
                  instancePath,
                  schemaPath + "/if",
                  "if",
                  Map.of("failingKeyword", keyword),
                  "must match \"" + keyword + "\" schema"));
      default -> Optional.empty();
    };
  }

  private Violation word() {
    return switch (keyword) {
      case "type" -> demand("type", "must be %s");
      case "const" -> demand("allowedValue", "must be equal to constant");
      case "enum" -> demand("allowedValues", "must be equal to one of the allowed values");
      case "multipleOf" -> demand("multipleOf", "must be multiple of %s");
      case "pattern" -> demand("pattern", "must match pattern \"%s\"");
      case "format" -> demand("format", "must match format \"%s\"");
      case "maxLength" -> demand("limit", "must NOT have more than %s characters");
      case "minLength" -> demand("limit", "must NOT have fewer than %s characters");
      case "maxItems" -> demand("limit", "must NOT have more than %s items");
      case "minItems" -> demand("limit", "must NOT have fewer than %s items");
      case "maxProperties" -> demand("limit", "must NOT have more than %s properties");
      case "minProperties" -> demand("limit", "must NOT have fewer than %s properties");
      case "maximum", "minimum", "exclusiveMaximum", "exclusiveMinimum" -> comparison();
      case "required" -> property("missingProperty", "must have required property '%s'");
      case "additionalProperties" ->
          property("additionalProperty", "must NOT have additional properties");
      case "not" -> violation(Map.of(), "must NOT be valid");
      case "oneOf" -> violation(Map.of(), "must match exactly one schema in oneOf");
      default -> violation(Map.of(), error.getMessage());
    };
  }

  private Violation comparison() {
    String comparison = Objects.requireNonNull(COMPARISONS.get(keyword));
    Map<String, Object> params = new LinkedHashMap<>();
    params.put("comparison", comparison);
    params.put("limit", demanded());
    return violation(params, "must be " + comparison + " " + JavaScript.toText(demanded()));
  }

  private Violation demand(String parameter, String message) {
    return about(parameter, demanded(), message);
  }

  private Violation property(String parameter, String message) {
    return about(parameter, error.getProperty(), message);
  }

  private Violation about(String parameter, @Nullable Object value, String message) {
    return violation(
        Collections.singletonMap(parameter, value),
        message.replace("%s", JavaScript.toText(value)));
  }

  /** The keyword's value in the schema. */
  private @Nullable Object demanded() {
    return Json.parse(error.getSchemaNode().toString());
  }

  private Violation violation(Map<String, Object> params, String message) {
    String schemaPath = "#" + error.getSchemaLocation().getFragment();
    return new Violation(
        error.getInstanceLocation().toString(), schemaPath, keyword, params, message);
  }
}
