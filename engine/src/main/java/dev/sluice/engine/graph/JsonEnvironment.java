package dev.sluice.engine.graph;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import dev.sluice.engine.document.Problems;
import dev.sluice.expressions.JsonataExpression;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out the typed variables of a tab, group or subflow. */
final class JsonEnvironment {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]+)}");

  private JsonEnvironment() {}

  /** Defines variables in a container. Of two with one name, the later counts. */
  static void define(
      Container container,
      List<JsonEntry> variables,
      Map<String, Object> credentials,
      Problems problems) {
    Map<String, JsonEntry> byName = new LinkedHashMap<>();
    variables.forEach(variable -> byName.put(variable.text("name"), variable));
    List<JsonEntry> ordered = new ArrayList<>(byName.values());
    // Those that are made from other variables come last.
    ordered.sort(Comparator.comparing(variable -> variable.type().equals("env")));
    for (JsonEntry variable : ordered) {
      try {
        container.define(variable.text("name"), value(variable, container, credentials));
      } catch (FlowException | NumberFormatException e) {
        problems.add(
            variable.place(),
            "The variable \""
                + variable.text("name")
                + "\" is no valid "
                + variable.type()
                + " value. Correct it or change its type.");
      }
    }
  }

  private static @Nullable Object value(
      JsonEntry variable, Container container, Map<String, Object> credentials) {
    String text = variable.text("value");
    return switch (variable.type()) {
      case "num" ->
          text.isBlank()
              ? (Object) 0L
              : Json.parse(new BigDecimal(text.strip()).stripTrailingZeros().toString());
      case "bool" -> text.equals("true");
      case "json" -> Json.parse(text);
      case "bin" -> bytes(Json.parse(text));
      case "cred" -> credentials.getOrDefault(variable.text("name"), text);
      case "env" -> interpolate(text, container);
      case "conf-type" -> REFERENCE.matcher(text).matches() ? interpolate(text, container) : text;
      case "jsonata" -> JsonataExpression.evaluateAlone(text, container::variable);
      default -> text;
    };
  }

  private static byte[] bytes(@Nullable Object value) {
    if (!(value instanceof List<?> numbers)) {
      return Values.text(value).getBytes(StandardCharsets.UTF_8);
    }
    byte[] bytes = new byte[numbers.size()];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = new BigDecimal(Values.text(numbers.get(i))).byteValue();
    }
    return bytes;
  }

  private static Object interpolate(String text, Container container) {
    Matcher references = REFERENCE.matcher(text);
    boolean whole = references.matches();
    if (whole || !references.reset().find()) {
      return Objects.requireNonNullElse(container.variable(whole ? references.group(1) : text), "");
    }
    return references.replaceAll(
        match -> Matcher.quoteReplacement(Values.text(container.variable(match.group(1)))));
  }
}
