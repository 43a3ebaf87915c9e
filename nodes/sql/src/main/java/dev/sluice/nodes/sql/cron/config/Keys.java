package dev.sluice.nodes.sql.cron.config;

import dev.sluice.api.Suggestions;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hands out a config's keys, and reports those that nobody has asked for. */
final class Keys {
  private static final Pattern NUMBERED = Pattern.compile("(\\w+)\\.(0|[1-9]\\d{0,8})");

  private final Map<String, Property> left;
  private final Mistakes mistakes;
  private final Set<String> plainNames = new LinkedHashSet<>();
  private final Set<String> families = new LinkedHashSet<>();

  Keys(Map<String, Property> properties, Mistakes mistakes) {
    this.left = new LinkedHashMap<>(properties);
    this.mistakes = mistakes;
  }

  /** A key with a value. One that is left blank counts as absent. */
  @Nullable Property take(String key) {
    plainNames.add(key);
    Property property = left.remove(key);
    return property == null || property.value().isEmpty() ? null : property;
  }

  boolean takeFlag(String key) {
    Property property = take(key);
    if (property == null || property.value().equalsIgnoreCase("false")) {
      return false;
    }
    if (!property.value().equalsIgnoreCase("true")) {
      mistakes.add(
          property, "Expected true or false, but found " + Values.describe(property.value()) + ".");
    }
    return true;
  }

  /** The keys such as {@code limit.2} that have a value, by number. */
  NavigableMap<Integer, Property> takeNumbered(String family) {
    families.add(family);
    NavigableMap<Integer, Property> found = new TreeMap<>();
    for (Property property : List.copyOf(left.values())) {
      Matcher parts = NUMBERED.matcher(property.key());
      if (parts.matches() && parts.group(1).equals(family)) {
        left.remove(property.key());
        found.put(Integer.valueOf(parts.group(2)), property);
      }
    }
    found.values().removeIf(property -> property.value().isEmpty());
    return found;
  }

  List<Property> takePrefixed(String prefix) {
    List<Property> found =
        left.values().stream().filter(property -> property.key().startsWith(prefix)).toList();
    left.values().removeAll(found);
    return found;
  }

  /** The number that a value spells, or -1 after the mistake has been noted. */
  int wholeNumber(Property property) {
    if (property.value().matches("\\d{1,9}")) {
      return Integer.parseInt(property.value());
    }
    mistakes.add(
        property, "Expected a whole number, but found " + Values.describe(property.value()) + ".");
    return -1;
  }

  void reportUnknown() {
    for (Property property : left.values()) {
      String digits = property.key().replaceAll("\\D|(?<!\\d)0+", "");
      List<String> known = new ArrayList<>(plainNames);
      families.forEach(family -> known.add(family + "." + (digits.isEmpty() ? "0" : digits)));
      String remedy =
          Suggestions.nearest(property.key(), known)
              .map(nearest -> "Did you mean \"" + nearest + "\"?")
              .orElse(
                  "Remove it or, if it continues the line above, end that with a backslash and"
                      + " nothing after it.");
      mistakes.add(property.line(), "There is no key \"" + property.key() + "\". " + remedy);
    }
  }
}
