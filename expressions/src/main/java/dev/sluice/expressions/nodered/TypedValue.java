package dev.sluice.expressions.nodered;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.context.ContextLevel;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One of the editor's typed inputs, compiled: a type such as {@code msg}, and its text. */
public interface TypedValue {
  /** The types, for the help of an option. */
  String TYPES =
      "`str`, `num`, `bool`, `json`, `bin`, `date`, `env`, `msg`, `flow`, `global` or `jsonata`";

  /**
   * The value, which is undefined if it is missing. One from the message or a context is no copy.
   */
  @Nullable Object evaluate(Message message, NodeContext node);

  /** Whether it may look at the payload, so that rows must be made an array first. */
  default boolean readsPayload() {
    return false;
  }

  /**
   * Compiles an input. With no type or an unknown one, the value stands for itself.
   *
   * @param value text, or in YAML any value
   * @throws OptionException if the value does not suit the type
   */
  static TypedValue of(@Nullable String type, @Nullable Object value) {
    String text = Values.text(value);
    return switch (Objects.requireNonNullElse(type, "")) {
      case "str" -> new Constant(text);
      case "num" -> new Constant(JsNumbers.toNumber(value));
      case "bool" -> new Constant(text.equalsIgnoreCase("true"));
      case "json" -> new Constant(json(value));
      case "bin" -> new Constant(bytes(json(value)));
      case "re" -> new Constant(RegExp.of(text, ""));
      case "date" -> date(text);
      case "env" -> new Environment(text);
      case "msg" -> new InMessage(PropertyPath.of(text));
      case "flow" -> new InContext(ContextPath.of(ContextLevel.FLOW, text, null));
      case "global" -> new InContext(ContextPath.of(ContextLevel.GLOBAL, text, null));
      case "jsonata" -> NodeJsonata.compile(text);
      default -> new Constant(value);
    };
  }

  private static @Nullable Object json(@Nullable Object value) {
    try {
      return value instanceof String text ? Json.parse(text) : value;
    } catch (FlowException e) {
      throw new OptionException(e.getMessage());
    }
  }

  private static byte[] bytes(@Nullable Object value) {
    if (!(value instanceof String || value instanceof List)) {
      throw new OptionException("Write a buffer as an array of bytes, or as text in quotes.");
    }
    return JavaScript.toBytes(value);
  }

  private static TypedValue date(String form) {
    return switch (form) {
      case "" -> (message, node) -> node.clock().millis();
      case "object" ->
          (message, node) -> OffsetDateTime.now(node.clock()).truncatedTo(ChronoUnit.MILLIS);
      case "iso" -> (message, node) -> JavaScript.toIsoText(OffsetDateTime.now(node.clock()));
      default -> {
        MomentFormat format = new MomentFormat(form, Locale.US);
        yield (message, node) -> format.format(ZonedDateTime.now(node.clock()));
      }
    };
  }

  /** A fixed value. Each evaluation gives a copy of its own. */
  record Constant(@Nullable Object value) implements TypedValue {
    @Override
    public @Nullable Object evaluate(Message message, NodeContext node) {
      return Values.copy(value);
    }
  }

  /** A variable's name, or text with {@code ${NAME}} in it. One that is not set is empty text. */
  record Environment(String text) implements TypedValue {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]+)}");

    @Override
    public Object evaluate(Message message, NodeContext node) {
      Matcher references = REFERENCE.matcher(text);
      if (references.matches()) {
        return variable(references.group(1), node);
      }
      if (!references.reset().find()) {
        return variable(text, node);
      }
      return references.replaceAll(
          found -> Matcher.quoteReplacement(JavaScript.toText(variable(found.group(1), node))));
    }

    static Object variable(String name, NodeContext node) {
      return Objects.requireNonNullElse(node.environment(name), "");
    }
  }

  /**
   * A place that can also be written to: the types {@code msg}, {@code flow} and {@code global}.
   */
  interface Property extends TypedValue {
    /** Like {@link PropertyPath#set}: undefined deletes, and false means that nothing changed. */
    boolean set(Message message, NodeContext node, @Nullable Object value);

    /** Whether even setting it needs to see what is in the payload. */
    boolean entersPayload();

    /** Whether another is the same place, or inside it. */
    boolean encloses(Property other);

    static Property of(String type, String path) {
      if (TypedValue.of(type, path) instanceof Property property) {
        return property;
      }
      throw new OptionException(
          Values.describe(type) + " is no type of property. Use msg, flow or global.");
    }
  }

  /** A property of the message. */
  record InMessage(PropertyPath path) implements Property {
    @Override
    public @Nullable Object evaluate(Message message, NodeContext node) {
      return path.get(message);
    }

    @Override
    public boolean set(Message message, NodeContext node, @Nullable Object value) {
      return path.set(message, value);
    }

    @Override
    public boolean readsPayload() {
      return path.readsPayload();
    }

    @Override
    public boolean entersPayload() {
      return path.entersPayload();
    }

    @Override
    public boolean encloses(Property other) {
      return other instanceof InMessage inner && path.encloses(inner.path);
    }
  }

  /** A value in the flow's or the global context. */
  record InContext(ContextPath key) implements Property {
    @Override
    public @Nullable Object evaluate(Message message, NodeContext node) {
      return key.resolve(message).get(node);
    }

    @Override
    public boolean set(Message message, NodeContext node, @Nullable Object value) {
      return key.resolve(message).set(node, value);
    }

    @Override
    public boolean readsPayload() {
      return key.path().hasKeyFromPayload();
    }

    @Override
    public boolean entersPayload() {
      return readsPayload();
    }

    @Override
    public boolean encloses(Property other) {
      return other instanceof InContext inner
          && key.level() == inner.key.level()
          && Objects.equals(key.store(), inner.key.store())
          && key.path().encloses(inner.key.path());
    }
  }
}
