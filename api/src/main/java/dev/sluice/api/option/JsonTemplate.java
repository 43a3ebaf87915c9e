package dev.sluice.api.option;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import org.jspecify.annotations.Nullable;

/**
 * JSON with double braces, written as text or as a mapping. Its shape is fixed when the flow loads,
 * so no value can break out of its place.
 */
public interface JsonTemplate {

  /** Sees all that comes from an expression, and so can tell it from what the author wrote. */
  interface Filling {
    /** Fills in values as they are. */
    Filling PLAIN = new Filling() {};

    /** What stands for a value, which is a copy with rows as arrays. */
    default @Nullable Object value(@Nullable Object value) {
      return value;
    }

    /** What stands for text inside a key. */
    default String inKey(String text) {
      return text;
    }
  }

  /** Returns a new value, which shares nothing with the message. */
  @Nullable Object render(Message message, Scope scope, Filling filling);

  default @Nullable Object render(Message message, Scope scope) {
    return render(message, scope, Filling.PLAIN);
  }
}
