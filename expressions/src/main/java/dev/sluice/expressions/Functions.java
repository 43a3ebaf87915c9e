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
  record Group(String title, Class<?> holder, String note) {
    List<Definition> definitions() {
      return Arrays.stream(holder.getDeclaredMethods())
          .filter(method -> method.isAnnotationPresent(Builtin.class))
          .map(method -> new Definition(method.getAnnotation(Builtin.class), method))
          .sorted(Comparator.comparing(Definition::name))
          .toList();
    }
  }

  static final List<Group> GROUPS =
      List.of(
          new Group("Text", TextFunctions.class, "Any value is taken as its text."),
          new Group(
              "Regular expressions",
              RegexFunctions.class,
              "The syntax is that of `java.util.regex.Pattern`."),
          new Group("Encodings", EncodingFunctions.class, "A charset that is left out is UTF-8."),
          new Group(
              "Dates",
              DateFunctions.class,
              "A date is a database's date or time, ISO 8601 text, or milliseconds since 1970. A pattern is one of `java.time.format.DateTimeFormatter`, `timestamp` for milliseconds, or null for ISO 8601. The units are millisecond, second, minute, hour, day, week, month and year. A zone that is left out is the project's (UTC in the examples), and a locale is en-US."),
          new Group(
              "Conversions",
              ConversionFunctions.class,
              "A pattern is one of `java.text.DecimalFormat`. A locale that is left out is en-US."),
          new Group(
              "Arithmetic",
              MathFunctions.class,
              "Numbers are exact decimals of up to 10,000 digits. Text that spells a number counts as one."),
          new Group(
              "Logic",
              LogicFunctions.class,
              "Null is false. The texts `true` and `false`, and 1 and 0, count as booleans."),
          new Group(
              "Comparisons",
              ComparisonFunctions.class,
              "Null is below everything. Text beside a number or a date is read as one, and two texts that spell numbers are ordered as numbers."),
          new Group(
              "Arrays and objects",
              StructureFunctions.class,
              "Rows count as an array of objects. No function changes its argument."),
          new Group(
              "Files",
              FileFunctions.class,
              "A path starts in the project's folder. The run's own changes count."),
          new Group(
              "Random values",
              RandomFunctions.class,
              "They come from a generator that is fit for tokens."));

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
