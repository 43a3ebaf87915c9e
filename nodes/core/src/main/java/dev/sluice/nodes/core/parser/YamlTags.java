package dev.sluice.nodes.core.parser;

import dev.sluice.api.value.Values;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a value the type that its explicit tag, such as {@code !!int}, asks for. */
final class YamlTags {
  private static final String STANDARD = "tag:yaml.org,2002:";

  private YamlTags() {}

  /**
   * Applies a tag to a list, a mapping or the text of a scalar.
   *
   * @throws IllegalArgumentException if the tag is unknown or does not fit
   */
  static @Nullable Object apply(String tag, Object value) {
    String name = tag.replace(STANDARD, "!!");
    Object result =
        switch (name) {
          case "!", "!!str" -> value;
          case "!!null", "!!bool", "!!int", "!!float", "!!timestamp" ->
              value instanceof String text ? YamlScalars.resolve(text) : value;
          case "!!binary" -> value instanceof String text ? bytes(text) : value;
          case "!!seq", "!!omap" -> value.equals("") ? new ArrayList<>() : value;
          case "!!map", "!!set" -> value.equals("") ? new LinkedHashMap<>() : value;
          case "!!pairs" -> pairs(value);
          default -> throw new IllegalArgumentException("the tag " + name + " is unknown");
        };
    if (!fits(name, result)) {
      throw new IllegalArgumentException(Values.describe(value) + " is no " + name);
    }
    return result;
  }

  private static boolean fits(String name, @Nullable Object value) {
    return switch (name) {
      case "!!str" -> value instanceof String;
      case "!!null" -> value == null;
      case "!!bool" -> value instanceof Boolean;
      case "!!int" -> value instanceof Number number && number.doubleValue() % 1 == 0;
      case "!!float" -> value instanceof Number;
      case "!!timestamp" -> value instanceof OffsetDateTime;
      case "!!binary" -> value instanceof byte[];
      case "!!seq", "!!pairs" -> value instanceof List;
      case "!!omap" -> value instanceof List<?> list && list.stream().allMatch(YamlTags::isPair);
      case "!!map" -> value instanceof Map;
      case "!!set" ->
          value instanceof Map<?, ?> set && set.values().stream().allMatch(Objects::isNull);
      default -> true;
    };
  }

  private static byte[] bytes(String base64) {
    return Base64.getDecoder().decode(base64.replaceAll("\\s", ""));
  }

  private static boolean isPair(@Nullable Object value) {
    return value instanceof Map<?, ?> pair && pair.size() == 1;
  }

  private static @Nullable Object pairs(Object value) {
    if (!(value instanceof List<?> list && list.stream().allMatch(YamlTags::isPair))) {
      return null;
    }
    List<Object> pairs = new ArrayList<>();
    for (Object pair : list) {
      ((Map<?, ?>) pair)
          .forEach((key, held) -> pairs.add(new ArrayList<>(Arrays.asList(key, held))));
    }
    return pairs;
  }
}
