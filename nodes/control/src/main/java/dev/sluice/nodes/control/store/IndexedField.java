package dev.sluice.nodes.control.store;

import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A field's name, or names joined by dots. */
record IndexedField(String path) {

  static IndexedField fromOption(@Nullable Object raw) {
    if (!(raw instanceof String path) || !isPlain(path) || path.contains("{{")) {
      throw new OptionException(
          "Expected a field such as email or address.city, but found "
              + Values.describe(raw)
              + ".");
    }
    return new IndexedField(path);
  }

  /** Whether it is names alone, without positions in arrays or operators. */
  static boolean isPlain(String path) {
    return Arrays.stream(path.split("\\.", -1))
        .noneMatch(name -> name.startsWith("$") || name.chars().allMatch(Character::isDigit));
  }
}
