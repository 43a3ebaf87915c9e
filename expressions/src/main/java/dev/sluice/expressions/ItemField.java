package dev.sluice.expressions;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Expression;
import dev.sluice.api.value.Values;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code item.NAME}. It remembers where the column was in the rows that it saw last. */
final class ItemField implements Expression {
  private record Place(RowLayout layout, String name, int index) {}

  private final Expression key;

  // Threads may overwrite each other's place, which costs a look-up and no more.
  private @Nullable Place last;

  ItemField(Expression key) {
    this.key = key;
  }

  @Override
  public @Nullable Object evaluate(Message message, Scope scope, @Nullable Object item) {
    Object name = key.evaluate(message, scope, item);
    if (!(item instanceof RowItem row) || name == null) {
      return KeyPath.child(item, name);
    }
    Place place = last;
    if (place == null || place.layout() != row.layout() || !place.name().equals(name)) {
      String column = Values.text(name);
      place = new Place(row.layout(), column, row.layout().indexOf(column));
      last = place;
    }
    return place.index() < 0 ? null : row.value(place.index());
  }

  @Override
  public Optional<String> itemField() {
    return key instanceof Constant constant && constant.value() instanceof String name
        ? Optional.of(name)
        : Optional.empty();
  }
}
