package dev.sluice.nodes.core.function;

import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.TypedValue;
import dev.sluice.expressions.nodered.TypedValue.Property;
import org.jspecify.annotations.Nullable;

/** One rule of a change node, as it is written. */
record ChangeRule(
    @Option(name = "t", value = "What to do. `change` searches and replaces.", orElse = "set")
        Action action,
    @Option(name = "p", value = "The property, such as `payload.items[0].name`.") String property,
    @Option(name = "pt", value = "Where it is: `msg`, `flow` or `global`.", orElse = "msg")
        String propertyType,
    @Option(value = "The new value or, for `move`, the new place.", orElse = "''") Object to,
    @Option(
            name = "tot",
            value =
                "The type of `to`: " + TypedValue.TYPES + ". Without it, `to` is taken as it is.")
        @Nullable String toType,
    @Option(value = "What `change` searches for.", orElse = "''") Object from,
    @Option(
            name = "fromt",
            value =
                "The type of `from`: `str`, `re`, `num`, `bool`, `env`, `msg`, `flow` or `global`.")
        @Nullable String fromType,
    @Option(name = "re", value = "The same as `fromt: re`.", orElse = "false") boolean isPattern,
    @Option(
            name = "dc",
            value = "Sets a deep copy, so that the two places do not share one object.",
            orElse = "false")
        boolean copies) {

  enum Action {
    SET,
    CHANGE,
    DELETE,
    MOVE
  }

  ChangeRule {
    if (propertyType.isEmpty()) {
      propertyType = "msg";
    }
    if (toType == null || toType.isEmpty()) {
      boolean namesProperty =
          action == Action.SET && to instanceof String text && text.startsWith("msg.");
      toType = namesProperty || action == Action.MOVE ? "msg" : null;
    }
    if (isPattern) {
      fromType = "re";
    }
    compile(action, Property.of(propertyType, property), to, toType, from, fromType, copies);
  }

  static ChangeRule ofOldFlow(
      String action, String property, String from, String to, boolean isPattern) {
    Action known =
        switch (action) {
          case "replace", "set" -> Action.SET;
          case "change" -> Action.CHANGE;
          case "delete" -> Action.DELETE;
          default ->
              throw new OptionException("action", "The action is replace, change or delete.");
        };
    return new ChangeRule(known, property, "msg", to, null, from, null, isPattern, false);
  }

  Edit compile() {
    return compile(action, Property.of(propertyType, property), to, toType, from, fromType, copies);
  }

  private static Edit compile(
      Action action,
      Property target,
      Object to,
      @Nullable String toType,
      Object from,
      @Nullable String fromType,
      boolean copies) {
    return switch (action) {
      case SET -> Edit.Assignment.of(target, TypedValue.of(toType, to), copies);
      case DELETE -> new Edit.Deletion(target);
      case MOVE -> Edit.Move.of(target, Property.of(Values.text(toType), Values.text(to)));
      case CHANGE -> new Replacement(target, fromType, from, TypedValue.of(toType, to));
    };
  }
}
