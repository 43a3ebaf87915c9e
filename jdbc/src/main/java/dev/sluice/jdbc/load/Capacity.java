package dev.sluice.jdbc.load;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a database can hold without changing it.
 *
 * @param decimalSizes the numbers of digits to choose from, in rising order; {@link
 *     ColumnType#OPEN} alone where each value keeps its own
 * @param spelled the kinds, besides numbers, that come back out spelled as untyped text went in
 */
record Capacity(List<Integer> decimalSizes, int mostScale, Set<Kind> spelled) {
  /** The narrowest decimal type for these digits before and after the point, if there is one. */
  Optional<ColumnType> decimal(int whole, int scale) {
    if (scale > mostScale) {
      return Optional.empty();
    }
    if (isOpen()) {
      return Optional.of(ColumnType.of(Kind.DECIMAL));
    }
    return decimalSizes.stream()
        .filter(size -> whole + scale <= size)
        .findFirst()
        .map(size -> ColumnType.of(Kind.DECIMAL, size, scale));
  }

  /** Whether a column for values of this type can be made without looking at them. */
  boolean settles(ColumnType type) {
    return switch (type.kind()) {
      case UNTYPED, ANY -> false;
      case DECIMAL -> isOpen() || holds(type.size(), type.scale());
      default -> true;
    };
  }

  private boolean holds(int size, int scale) {
    boolean limited = size != ColumnType.OPEN && scale != ColumnType.OPEN;
    return limited && scale <= size && decimal(size - scale, scale).isPresent();
  }

  private boolean isOpen() {
    return decimalSizes.get(0) == ColumnType.OPEN;
  }
}
