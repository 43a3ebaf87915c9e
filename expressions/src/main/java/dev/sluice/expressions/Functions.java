package dev.sluice.expressions;

import dev.sluice.api.Suggestions;
import dev.sluice.api.option.OptionException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** All functions of double braces. They are looked up when a flow first calls one. */
final class Functions {
  /** A section of the reference page. */
  record Group(String title, Class<?> holder) {
    List<Definition> definitions() {
      return Arrays.stream(holder.getDeclaredMethods())
          .filter(method -> method.isAnnotationPresent(Builtin.class))
          .map(method -> new Definition(method.getAnnotation(Builtin.class), method))
          .sorted(Comparator.comparing(Definition::name))
          .toList();
    }
  }

  static final List<Group> GROUPS = List.of(new Group("Text", TextFunctions.class));

  private static final Map<String, Definition> BY_NAME = new TreeMap<>();

  static {
    for (Group group : GROUPS) {
      for (Definition function : group.definitions()) {
        // Spares each call the access check.
        function.method().setAccessible(true);
        BY_NAME.put(function.name(), function);
      }
    }
  }

  private Functions() {}

  static Definition named(String name, int offset) {
    Definition function = BY_NAME.get(name.toUpperCase(Locale.ROOT));
    if (function == null) {
      String remedy =
          Suggestions.nearest(name, BY_NAME.keySet())
              .map(nearest -> "Did you mean \"" + nearest + "\"?")
              .orElse("See docs/functions.md for all functions.");
      throw new OptionException(offset, "Unknown function \"" + name + "\". " + remedy);
    }
    return function;
  }
}
