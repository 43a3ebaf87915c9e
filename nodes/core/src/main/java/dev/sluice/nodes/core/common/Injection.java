package dev.sluice.nodes.core.common;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.option.OptionException;
import dev.sluice.expressions.nodered.PropertyPath;
import dev.sluice.expressions.nodered.TypedValue;
import java.util.Objects;

/** Sets one property of an injected message. */
interface Injection {
  void apply(Message message, NodeContext node);

  static Injection of(Inject.Prop prop) {
    Object given = Objects.requireNonNullElse(prop.value(), "");
    if (prop.path().isEmpty() || ("jsonata".equals(prop.type()) && given.equals(""))) {
      return (message, node) -> {};
    }
    PropertyPath path = PropertyPath.of(prop.path());
    TypedValue value = TypedValue.of(prop.type(), given);
    return (message, node) -> path.setIn(message.properties(), value.evaluate(message, node), true);
  }

  /** Like {@link #of}, but one that is malformed is logged now, and fails when it is applied. */
  static Injection orFailing(Inject.Prop prop, NodeContext context) {
    try {
      return of(prop);
    } catch (OptionException e) {
      context.log(LogLevel.ERROR, prop.path() + ": " + e.getMessage());
      return (message, node) -> {
        throw new FlowException(prop.path() + ": " + e.getMessage(), e);
      };
    }
  }
}
