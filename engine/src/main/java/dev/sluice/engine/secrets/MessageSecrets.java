package dev.sluice.engine.secrets;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.SessionFields;
import dev.sluice.api.value.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Finds the texts that a message holds under names such as {@code password}, at a bounded cost. */
public final class MessageSecrets {
  private static final int MOST_VALUES = 1000;
  private static final int MOST_ELEMENTS = 100;

  private final List<String> found = new ArrayList<>(0);
  private final Queue<Place> waiting = new ArrayDeque<>();
  private int valuesLeft = MOST_VALUES;

  /** An object or array, and whether it stands below a secret name. */
  private record Place(Object container, boolean secret) {}

  private MessageSecrets() {}

  /** Call it where the values may be read: a script's objects belong to its thread. */
  public static List<String> in(Message message, SessionFields session) {
    MessageSecrets search = new MessageSecrets();
    search.see(message.properties(), false);
    search.see(session.all(), false);
    try {
      search.goBreadthFirst();
    } catch (FlowException unreadable) {
      // A script's getter throws.
    }
    return search.found;
  }

  private void goBreadthFirst() {
    while (!waiting.isEmpty() && valuesLeft > 0) {
      Place place = waiting.remove();
      if (place.container() instanceof List<?> array) {
        array.stream().limit(MOST_ELEMENTS).forEach(element -> see(element, place.secret()));
      } else {
        seeFields(Values.object((Map<?, ?>) place.container()), place.secret());
      }
    }
  }

  private void seeFields(Map<String, Object> object, boolean secret) {
    for (Map.Entry<String, Object> field : object.entrySet()) {
      if (valuesLeft <= 0) {
        return;
      }
      see(field.getValue(), secret || Secrets.soundsSecret(field.getKey()));
    }
  }

  private void see(@Nullable Object value, boolean secret) {
    valuesLeft--;
    if (value instanceof Map || value instanceof List) {
      waiting.add(new Place(value, secret));
    } else if (secret && value instanceof String text && Secrets.isLongEnough(text)) {
      found.add(text);
    }
  }
}
