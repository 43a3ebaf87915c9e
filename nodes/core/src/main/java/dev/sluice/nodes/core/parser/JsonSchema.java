package dev.sluice.nodes.core.parser;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.DialectId;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.keyword.Keyword;
import com.networknt.schema.keyword.NonValidationKeyword;
import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JsJson;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A compiled JSON Schema. Only a message that brings one loads the validator. */
final class JsonSchema {
  private static final ObjectMapper TREES =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private static final Set<String> EXTRA_KEYWORDS =
      Set.of(
          "nullable",
          "$defs",
          "$vocabulary",
          "deprecated",
          "contentSchema",
          "readOnly",
          "writeOnly");

  /** The standard's own schemas, which the validator holds. Nothing else may be loaded. */
  private static final Pattern STANDARD =
      Pattern.compile("https?://json-schema\\.org/draft[-/][-\\w/]+#?");

  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(
          Dialect.builder(Dialects.getDraft7())
              .unknownKeywordFactory((name, context) -> extraKeyword(name))
              .keyword(new NonValidationKeyword("nullable"))
              .build(),
          registry ->
              registry.schemaLoader(
                  loader -> loader.allow(iri -> STANDARD.matcher(iri.toString()).matches())));

  private final String source;
  private final Schema schema;

  private JsonSchema(String source, Schema schema) {
    this.source = source;
    this.schema = schema;
  }

  /** Compiles a schema's JSON text. */
  static JsonSchema compile(String source) {
    JsonNode definition = tree(source);
    try {
      Schema standard =
          REGISTRY.getSchema(
              SchemaLocation.of(definition.path("$schema").asText(DialectId.DRAFT_7)));
      List<Violation> faults = Violations.of(standard.validate(definition));
      if (!faults.isEmpty()) {
        throw new Unusable(faults.get(0).toText());
      }
      Schema schema = REGISTRY.getSchema(definition);
      schema.initializeValidators();
      return new JsonSchema(source, schema);
    } catch (SchemaException | PatternSyntaxException e) {
      throw new Unusable(String.valueOf(e.getMessage()));
    }
  }

  /** A misspelled keyword would let everything pass. */
  private static Keyword extraKeyword(String name) {
    if (!EXTRA_KEYWORDS.contains(name)) {
      throw new SchemaException("There is no keyword " + Values.describe(name) + ".");
    }
    return new NonValidationKeyword(name);
  }

  String source() {
    return source;
  }

  List<Violation> validate(@Nullable Object value) {
    return Violations.of(schema.validate(tree(JsJson.stringify(value))));
  }

  private static JsonNode tree(String json) {
    try {
      return TREES.readTree(json);
    } catch (JsonProcessingException e) {
      throw new FlowException("Cannot validate the value: " + e.getOriginalMessage(), e);
    }
  }

  /** Tells people what is wrong with a schema, and {@code catch} nodes what Node-RED would. */
  private static final class Unusable extends FlowException {
    private static final long serialVersionUID = 1L;
    private static final String SUMMARY = "JSON Schema error: failed to compile schema";

    Unusable(String fault) {
      super(SUMMARY + ": " + fault);
    }

    @Override
    public Map<String, Object> details() {
      return Map.of("message", SUMMARY);
    }
  }
}
