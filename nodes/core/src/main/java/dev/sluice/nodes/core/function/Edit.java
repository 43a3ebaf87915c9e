package dev.sluice.nodes.core.function;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.TypedValue;
import dev.sluice.expressions.nodered.TypedValue.InContext;
import dev.sluice.expressions.nodered.TypedValue.InMessage;
import dev.sluice.expressions.nodered.TypedValue.Property;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled rule of a change node. */
interface Edit {
  void apply(Message message, NodeContext node, Delivery delivery);

  boolean readsPayload();

  /** Whether a value is missing because its owner is. A rule that needs it then does nothing. */
  static boolean isOutOfReach(@Nullable Object value, TypedValue source, Message message) {
    return value == Undefined.VALUE
        && source instanceof InMessage property
        && !property.path().hasOwner(message);
  }

  /** Sets a property, or warns that it cannot be. */
  static boolean store(Property target, @Nullable Object value, Message message, NodeContext node) {
    boolean stored = target.set(message, node, value);
    if (!stored && value != Undefined.VALUE) {
      Object path =
          target instanceof InContext kept ? kept.key().path() : ((InMessage) target).path();
      node.log(LogLevel.WARN, "Cannot set " + path + ": what should hold it is no object.");
    }
    return stored;
  }

  /** Undefined deletes the target. */
  record Assignment(Property target, TypedValue source, boolean copies) implements Edit {
    static Assignment of(Property target, TypedValue source, boolean copies) {
      boolean wouldHoldItself = source instanceof Property whole && whole.encloses(target);
      return new Assignment(target, source, copies || wouldHoldItself);
    }

    @Override
    public void apply(Message message, NodeContext node, Delivery delivery) {
      Object value = source.evaluate(message, node);
      if (!isOutOfReach(value, source, message)) {
        store(target, copies ? Values.copy(value) : value, message, node);
      }
    }

    @Override
    public boolean readsPayload() {
      return source.readsPayload() || target.entersPayload();
    }
  }

  record Deletion(Property target) implements Edit {
    @Override
    public void apply(Message message, NodeContext node, Delivery delivery) {
      target.set(message, node, Undefined.VALUE);
    }

    @Override
    public boolean readsPayload() {
      return target.entersPayload();
    }
  }

  /** The source stays where it is if the target cannot be set. */
  record Move(Property source, Property target, boolean removesFirst, boolean replacesSource)
      implements Edit {
    static Move of(Property source, Property target) {
      boolean inward = source.encloses(target);
      boolean outward = !inward && target.encloses(source);
      return new Move(
          source, target, inward || (!outward && shiftsTarget(source, target)), outward);
    }

    /** An index in the target counts the elements that are left once the source is gone. */
    private static boolean shiftsTarget(Property source, Property target) {
      if (!(source instanceof InMessage from && target instanceof InMessage to)) {
        return false;
      }
      List<Object> keys = from.path().keys();
      int last = keys.size() - 1;
      List<Object> targetKeys = to.path().keys();
      return keys.get(last) instanceof Integer
          && targetKeys.size() > last
          && targetKeys.subList(0, last).equals(keys.subList(0, last));
    }

    @Override
    public void apply(Message message, NodeContext node, Delivery delivery) {
      Object value = source.evaluate(message, node);
      if (target instanceof InContext && isOutOfReach(value, source, message)) {
        return;
      }
      if (removesFirst) {
        source.set(message, node, Undefined.VALUE);
      }
      if (store(target, value, message, node) && !removesFirst && !replacesSource) {
        source.set(message, node, Undefined.VALUE);
      }
    }

    @Override
    public boolean readsPayload() {
      return source.readsPayload() || target.entersPayload();
    }
  }
}
