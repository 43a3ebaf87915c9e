package dev.sluice.expressions;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Expression;
import dev.sluice.api.option.OptionException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of a function, with its constant arguments already coerced. */
final class Call implements Expression {
  /** An argument and where it starts in the text. */
  record Argument(int offset, Expression value) {}

  private record Slot(Expression value, boolean takesNull) {

    /** Two cheap tests spare most arguments a call through the interface. */
    @Nullable Object evaluate(Message message, Scope scope, @Nullable Object item) {
      if (value instanceof Constant constant) {
        return constant.value();
      }
      return value instanceof KeyPath path
          ? path.evaluate(message, scope, item)
          : value.evaluate(message, scope, item);
    }
  }

  private static final Expression SCOPE = (message, scope, item) -> scope;

  private final String name;
  private final Method method;
  private final Slot[] slots;
  private final int singleCount;
  private final @Nullable Class<?> repeatedType;

  private Call(Definition function, List<Slot> slots) {
    this.name = function.name();
    this.method = function.method();
    this.slots = slots.toArray(new Slot[0]);
    this.singleCount = method.getParameterCount() - (method.isVarArgs() ? 1 : 0);
    this.repeatedType =
        method.isVarArgs() ? method.getParameterTypes()[singleCount].getComponentType() : null;
  }

  static Call of(Definition function, List<Argument> arguments, int offset) {
    if (!function.accepts(arguments.size())) {
      String count = arguments.size() + (arguments.size() == 1 ? " argument" : " arguments");
      throw new OptionException(
          offset,
          function.name() + " cannot take " + count + ". Write " + function.signature() + ".");
    }
    List<Definition.Parameter> parameters = function.parameters();
    List<Slot> slots = new ArrayList<>();
    if (function.takesScope()) {
      slots.add(new Slot(SCOPE, false));
    }
    for (int i = 0; i < arguments.size(); i++) {
      Definition.Parameter parameter = parameters.get(Math.min(i, parameters.size() - 1));
      Argument argument = arguments.get(i);
      try {
        slots.add(new Slot(coerced(argument.value(), parameter.type()), parameter.takesNull()));
      } catch (BadValue e) {
        throw new OptionException(argument.offset(), function.name() + ": " + e.getMessage());
      }
    }
    return new Call(function, slots);
  }

  private static Expression coerced(Expression argument, Class<?> type) {
    if (type == Object.class) {
      return argument;
    }
    if (type == Lazy.class) {
      return (message, scope, item) -> (Lazy) () -> argument.evaluate(message, scope, item);
    }
    Coercions.Coercion coercion = Coercions.to(type);
    if (argument instanceof Constant constant) {
      return constant.value() == null ? constant : new Constant(coercion.apply(constant.value()));
    }
    return (message, scope, item) -> {
      Object value = argument.evaluate(message, scope, item);
      return value == null ? null : coercion.apply(value);
    };
  }

  @Override
  public @Nullable Object evaluate(Message message, Scope scope, @Nullable Object item) {
    try {
      @Nullable Object[] arguments = new Object[method.getParameterCount()];
      @Nullable Object[] repeated = arguments;
      if (repeatedType != null) {
        repeated = (Object[]) Array.newInstance(repeatedType, slots.length - singleCount);
        arguments[singleCount] = repeated;
      }
      for (int i = 0; i < slots.length; i++) {
        Object value = slots[i].evaluate(message, scope, item);
        if (value == null && !slots[i].takesNull()) {
          return null;
        }
        if (i < singleCount) {
          arguments[i] = value;
        } else {
          repeated[i - singleCount] = value;
        }
      }
      return invoke(arguments);
    } catch (BadValue e) {
      throw new FlowException(name + ": " + e.getMessage(), e);
    }
  }

  private @Nullable Object invoke(@Nullable Object[] arguments) {
    try {
      return method.invoke(null, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof StackOverflowError) {
        throw new BadValue(
            "the value is too long or too deeply nested. In a regular expression, repeat a class such as [ab]* and not a group such as (a|b)*.");
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new LinkageError(name + " is not accessible", e);
    }
  }
}
