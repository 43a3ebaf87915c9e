package dev.sluice.nodes.core.parser;

import java.util.LinkedHashMap;
import java.util.Map;

/** One way in which a value breaks a JSON Schema, in the form that Node-RED's flows expect. */
record Violation(
    String instancePath,
    String schemaPath,
    String keyword,
    Map<String, Object> params,
    String message) {
  /** An element of {@code msg.schemaError}. */
  Map<String, Object> toValue() {
    Map<String, Object> value = new LinkedHashMap<>();
    value.put("instancePath", instancePath);
    value.put("schemaPath", schemaPath);
    value.put("keyword", keyword);
    value.put("params", new LinkedHashMap<>(params));
    value.put("message", message);
    return value;
  }

  String toText() {
    return "data" + instancePath + " " + message;
  }
}
