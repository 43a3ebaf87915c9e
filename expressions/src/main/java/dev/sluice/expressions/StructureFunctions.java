package dev.sluice.expressions;

import dev.sluice.api.option.Selector;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Functions on arrays and objects. None changes its argument. */
final class StructureFunctions {
  private StructureFunctions() {}

  @Builtin(
      signature = "JSONPATH(value, path)",
      help =
          "What a JSONPath selects: one value for a definite path, else an array. The path may end in `min()`, `max()`, `sum()`, `avg()`, `stddev()` or `length()`.",
      examples = {
        "JSONPATH([7, 8], '$.[0]') -> 7",
        "JSONPATH([{n: 1}, {n: 2}], '$[?(@.n > 1)]') -> [{\"n\":2}]",
        "JSONPATH([0.1, 0.2], '$.sum()') -> 0.3"
      })
  static @Nullable Object jsonPath(Object value, Selector path) {
    return path.select(value);
  }

  @Builtin(
      signature = "GETELEMENTAT(array, index)",
      help = "An element, counted from 0, or null if there is none.",
      examples = {"GETELEMENTAT(['a', 'b'], 1) -> \"b\"", "GETELEMENTAT([], 0) -> null"})
  static @Nullable Object getElementAt(List<?> array, long index) {
    return index >= 0 && index < array.size() ? array.get((int) index) : null;
  }

  @Builtin(
      signature = "LASTELEMENT(array)",
      help = "The last element, or null if there is none.",
      examples = {"LASTELEMENT([1, 2]) -> 2", "LASTELEMENT([]) -> null"})
  static @Nullable Object lastElement(List<?> array) {
    return getElementAt(array, array.size() - 1L);
  }

  @Builtin(
      signature = "REMOVEAT(array, index)",
      help = "Without one element. An index outside the array changes nothing.",
      examples = {"REMOVEAT([1, 2, 3], 1) -> [1,3]", "REMOVEAT([1], 5) -> [1]"})
  static List<Object> removeAt(List<?> array, long index) {
    List<Object> rest = new ArrayList<>(array);
    if (index >= 0 && index < rest.size()) {
      rest.remove((int) index);
    }
    return rest;
  }

  @Builtin(
      signature = "PUSH(array, value)",
      help = "With one more element at the end. A null array counts as empty.",
      examples = {"PUSH([1], 2) -> [1,2]", "PUSH([1], message.missing) -> [1,null]"})
  static List<Object> push(@Nullable List<?> array, @Nullable Object value) {
    List<Object> longer = array == null ? new ArrayList<>() : new ArrayList<>(array);
    longer.add(value);
    return longer;
  }

  @Builtin(
      signature = "POP(array)",
      help = "The last element and the array without it. An empty array comes back as it is.",
      examples = {"POP([1, 2]) -> {\"array\":[1],\"element\":2}", "POP([]) -> []"})
  static Object pop(List<?> array) {
    if (array.isEmpty()) {
      return newEmptyArray();
    }
    Map<String, Object> popped = newEmptyObject();
    popped.put("array", removeAt(array, array.size() - 1L));
    popped.put("element", lastElement(array));
    return popped;
  }

  @Builtin(
      signature = "NEWEMPTYOBJECT()",
      help = "An empty object.",
      examples = "NEWEMPTYOBJECT() -> {}")
  static Map<String, Object> newEmptyObject() {
    return new LinkedHashMap<>();
  }

  @Builtin(
      signature = "NEWEMPTYARRAY()",
      help = "An empty array.",
      examples = "NEWEMPTYARRAY() -> []")
  static List<Object> newEmptyArray() {
    return new ArrayList<>();
  }

  @Builtin(
      signature = "CARDINALITYONE(value)",
      help = "The first element of an array. Any other value stays as it is.",
      examples = {
        "CARDINALITYONE([1, 2]) -> 1",
        "CARDINALITYONE([]) -> null",
        "CARDINALITYONE('a') -> \"a\""
      })
  static @Nullable Object cardinalityOne(Object value) {
    return ComparisonFunctions.isArray(value) ? KeyPath.child(value, 0L) : value;
  }

  @Builtin(
      signature = "CARDINALITYMANY(value)",
      help = "An array as it is, and any other value as an array of one.",
      examples = {"CARDINALITYMANY({}) -> [{}]", "CARDINALITYMANY([1]) -> [1]"})
  static Object cardinalityMany(@Nullable Object value) {
    return value != null && ComparisonFunctions.isArray(value) ? value : push(null, value);
  }

  @Builtin(
      signature = "SIZE(value, throw?)",
      help =
          "The number of characters, elements, keys or bytes. Any other value, null included, is an error, or gives null if `throw` is false.",
      examples = {"SIZE('héllo') -> 5", "SIZE({a: [1, 2]}) -> 1", "SIZE(12, false) -> null"})
  static @Nullable Long size(@Nullable Object value, @Nullable Boolean fails) {
    if (value instanceof String text) {
      return (long) TextFunctions.length(text);
    }
    if (value instanceof byte[] bytes) {
      return (long) bytes.length;
    }
    if (value instanceof Map<?, ?> object) {
      return (long) object.size();
    }
    if (Values.plain(value) instanceof List<?> array) {
      return (long) array.size();
    }
    if (fails != null && !fails) {
      return null;
    }
    throw new BadValue(
        value, "has no size. Give false as the second argument to get null instead.");
  }
}
