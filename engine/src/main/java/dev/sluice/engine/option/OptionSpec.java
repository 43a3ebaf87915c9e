package dev.sluice.engine.option;

import dev.sluice.api.option.Body;
import dev.sluice.api.option.Option;
import dev.sluice.engine.document.Element;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.document.Problems;
import dev.sluice.engine.document.YamlReader;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/**
 * One option, as its record component declares it.
 *
 * @param orElse the default in YAML, if it has one
 */
public record OptionSpec(
    String key, String help, OptionType type, @Nullable String orElse, boolean required) {
  static OptionSpec of(RecordComponent component) {
    Option option = component.getAnnotation(Option.class);
    if (option == null) {
      throw new IllegalArgumentException(
          component.getDeclaringRecord().getName() + "." + component.getName() + " lacks @Option");
    }
    String key = option.name().isEmpty() ? component.getName() : option.name();
    String orElse = option.orElse().isEmpty() ? null : option.orElse();
    boolean required =
        orElse == null && !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    return new OptionSpec(
        key, option.value(), OptionTypes.of(component.getGenericType()), orElse, required);
  }

  /** The option's value in a mapping, or its default. */
  @Nullable Object read(Element.Mapping options, String owner, Binding binding) {
    Element given = options.get(key);
    if (type instanceof OptionTypes.NestedSteps) {
      // Asked even when it is left out, so that a node's outputs keep their numbers.
      Body body = binding.body(given);
      if (body != null) {
        return body;
      }
    } else if (given != null) {
      return type.readOrReport(given, owner + ": " + key, binding);
    }
    return orElse == null
        ? null
        : type.readOrReport(defaultAt(orElse, options.place()), owner + ": " + key, binding);
  }

  private static Element defaultAt(String yaml, Place place) {
    Problems problems = new Problems();
    Element parsed = YamlReader.read("default", yaml, problems);
    // A default such as "," or "*.csv" is plain text that YAML would want quoted.
    return Element.of(parsed == null || problems.count() > 0 ? yaml : parsed.value(), place);
  }
}
