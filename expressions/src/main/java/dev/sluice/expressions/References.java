package dev.sluice.expressions;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.Suggestions;
import dev.sluice.api.Variables;
import dev.sluice.api.option.Expression;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The names that an expression can start with. */
final class References {
  private static final List<String> ROOTS =
      List.of("message", "msg", "item", "param", "global", "env", "session", "metadata");

  private References() {}

  static Expression to(String root, List<Expression> keys, int offset) {
    return switch (root) {
      case "message" -> KeyPath.of((message, scope, item) -> message.payload(), keys);
      case "msg" -> KeyPath.of((message, scope, item) -> message.properties(), keys);
      case "item" -> item(keys);
      case "param" -> KeyPath.of((message, scope, item) -> parameters(message, scope), keys);
      case "global" -> variable(Variables::globals, keys);
      case "session" -> variable(variables -> variables.session().all(), keys);
      case "metadata" -> variable(Variables::metadata, keys);
      case "env" -> environment(keys, offset);
      default -> throw new OptionException(offset, "Unknown name \"" + root + "\"." + remedy(root));
    };
  }

  private static Expression variable(Function<Variables, Object> group, List<Expression> keys) {
    return KeyPath.of((message, scope, item) -> group.apply(scope.variables()), keys);
  }

  /** The message's own parameters override the flow's. */
  private static Map<String, Object> parameters(Message message, Scope scope) {
    Map<String, Object> ofFlow = scope.variables().parameters();
    if (!(message.get("parameters") instanceof Map<?, ?> own)) {
      return ofFlow;
    }
    Map<String, Object> merged = new LinkedHashMap<>(ofFlow);
    merged.putAll(Values.object(own));
    return merged;
  }

  private static Expression item(List<Expression> keys) {
    if (keys.isEmpty()) {
      return (message, scope, item) -> item instanceof RowItem row ? row.toObject() : item;
    }
    List<Expression> deeper = keys.subList(1, keys.size());
    return KeyPath.of(new ItemField(keys.get(0)), deeper);
  }

  private static Expression environment(List<Expression> keys, int offset) {
    if (keys.size() != 1) {
      throw new OptionException(offset, "Name one variable of the environment, as in env.HOME.");
    }
    Expression name = keys.get(0);
    return (message, scope, item) ->
        scope.variables().environment(Values.text(name.evaluate(message, scope, item)));
  }

  private static String remedy(String root) {
    if (root.equals("payload")) {
      return " The payload is called \"message\".";
    }
    if (Suggestions.nearest(root, ROOTS).isPresent()) {
      return Suggestions.forName(root, ROOTS);
    }
    return " Put text in quotes, or start with one of: " + String.join(", ", ROOTS) + ".";
  }
}
