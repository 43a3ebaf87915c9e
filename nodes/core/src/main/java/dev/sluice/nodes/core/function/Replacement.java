package dev.sluice.nodes.core.function;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.RegExp;
import dev.sluice.expressions.nodered.TypedValue;
import dev.sluice.expressions.nodered.TypedValue.Constant;
import dev.sluice.expressions.nodered.TypedValue.Property;
import org.jspecify.annotations.Nullable;

/**
 * The rule that searches and replaces. A value that matches as a whole takes the replacement's
 * type; in other text, each match is replaced.
 */
final class Replacement implements Edit {
  private final Property target;
  private final TypedValue sought;
  private final TypedValue replacement;
  private final @Nullable Search fixed;

  /**
   * What is looked for.
   *
   * @param whole the number or boolean that it matches
   * @param text the whole text that it matches
   * @param pattern what it matches inside text
   */
  private record Search(@Nullable Object whole, @Nullable String text, @Nullable RegExp pattern) {
    static Search of(@Nullable Object value, @Nullable String text) {
      if (value instanceof RegExp pattern) {
        return new Search(null, null, pattern);
      }
      return new Search(
          value instanceof String ? null : value, text, text == null ? null : RegExp.literal(text));
    }
  }

  Replacement(Property target, @Nullable String fromType, Object from, TypedValue replacement) {
    this.target = target;
    this.replacement = replacement;
    sought = TypedValue.of(fromType, from);
    fixed =
        sought instanceof Constant constant ? Search.of(constant.value(), Values.text(from)) : null;
  }

  @Override
  public boolean readsPayload() {
    return target.readsPayload() || sought.readsPayload() || replacement.readsPayload();
  }

  @Override
  public void apply(Message message, NodeContext node, Delivery delivery) {
    Object value = replacement.evaluate(message, node);
    if (Edit.isOutOfReach(value, replacement, message)) {
      return;
    }
    Search search = fixed == null ? searchIn(message, node, delivery) : fixed;
    Object current = target.evaluate(message, node);
    if (search == null || JavaScript.isNullish(current)) {
      return;
    }
    if (JavaScript.typeOf(current).equals("string")) {
      String text = JavaScript.toText(current);
      Object replaced = replaceIn(text, search, value);
      if (!text.equals(replaced)) {
        target.set(message, node, replaced);
      }
    } else if (JavaScript.strictEquals(current, search.whole)) {
      target.set(message, node, value);
    }
  }

  private @Nullable Search searchIn(Message message, NodeContext node, Delivery delivery) {
    Object value = sought.evaluate(message, node);
    if (JavaScript.typeOf(value).equals("string")) {
      return Search.of(null, JavaScript.toText(value));
    }
    if (value instanceof Number || value instanceof Boolean || value instanceof RegExp) {
      return Search.of(value, null);
    }
    if (!Edit.isOutOfReach(value, sought, message)) {
      String found = value == Undefined.VALUE ? "not set" : Values.describe(value);
      delivery.report(
          new FlowException(
              "Cannot search for \"from\": it is " + found + ". Give text, a number or a boolean."),
          message);
    }
    return null;
  }

  private @Nullable Object replaceIn(String text, Search search, @Nullable Object value) {
    if (text.equals(search.text)) {
      return value;
    }
    if (search.pattern == null) {
      return text;
    }
    String inserted = JavaScript.toText(value);
    // Data from a message or a context stays as it is, unless a regular expression asks for groups.
    boolean literal = search.text != null && !(replacement instanceof Constant);
    String replaced =
        literal ? text.replace(search.text, inserted) : search.pattern.replaceAll(text, inserted);
    boolean becomesBoolean =
        replacement instanceof Constant && value instanceof Boolean && replaced.equals(inserted);
    return becomesBoolean ? value : replaced;
  }
}
