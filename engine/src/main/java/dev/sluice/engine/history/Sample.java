package dev.sluice.engine.history;

import dev.sluice.api.FlowException;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Values;
import dev.sluice.engine.secrets.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The beginning of a value, without secrets. Its size and cost are bounded whatever the value. */
public final class Sample {
  private static final String MORE = "…";
  private static final String MASK = "***";
  private static final int MOST_VALUES = 60;
  private static final int MOST_ELEMENTS = 3;
  private static final int DEEPEST = 6;
  private static final int LONGEST_TEXT = 200;

  /** Text is searched this far beyond a cut, so that the cut leaves no part of a secret. */
  private static final int LONGEST_SECRET = 4096;

  private final Secrets secrets;
  private int valuesLeft = MOST_VALUES;

  private Sample(Secrets secrets) {
    this.secrets = secrets;
  }

  /** Call it where the value may be read: a script's objects belong to its thread. */
  public static @Nullable Object of(@Nullable Object value, Secrets secrets) {
    try {
      return new Sample(secrets).take(value, 0);
    } catch (FlowException unreadable) {
      // A script's getter throws.
      return MORE;
    }
  }

  static Map<String, Object> ofFields(Map<String, Object> fields, Secrets secrets) {
    return fields.isEmpty() ? Map.of() : new Sample(secrets).object(fields, 0);
  }

  /** Text without secrets, cut to a length. */
  public static String ofText(String text, int longest, Secrets secrets) {
    boolean whole = text.length() <= longest + LONGEST_SECRET;
    String hidden = secrets.hide(whole ? text : text.substring(0, longest + LONGEST_SECRET));
    if (hidden.length() <= longest) {
      return whole ? hidden : hidden + MORE;
    }
    int end = Character.isLowSurrogate(hidden.charAt(longest)) ? longest - 1 : longest;
    return hidden.substring(0, end) + MORE;
  }

  private @Nullable Object take(@Nullable Object value, int depth) {
    valuesLeft--;
    if (value == null || value instanceof Boolean || value instanceof Long) {
      return value;
    }
    if (value instanceof Rows || value instanceof byte[]) {
      return "(" + Values.describe(value) + ")";
    }
    if (value instanceof Map<?, ?> object) {
      return depth == DEEPEST ? MORE : object(Values.object(object), depth);
    }
    if (value instanceof List<?> array) {
      return depth == DEEPEST ? MORE : array(array, depth);
    }
    String text = Values.text(value);
    boolean isShortNumber = value instanceof Number && text.length() <= LONGEST_TEXT;
    return isShortNumber ? value : ofText(text, LONGEST_TEXT, secrets);
  }

  private Map<String, Object> object(Map<String, Object> object, int depth) {
    Map<String, Object> sample = new LinkedHashMap<>();
    for (Map.Entry<String, Object> field : object.entrySet()) {
      if (valuesLeft <= 0) {
        sample.put(MORE, object.size() - sample.size() + " more");
        break;
      }
      String name = ofText(field.getKey(), LONGEST_TEXT, secrets);
      Object value = Secrets.soundsSecret(name) ? MASK : field.getValue();
      sample.put(name, take(value, depth + 1));
    }
    return sample;
  }

  private List<Object> array(List<?> array, int depth) {
    List<Object> sample = new ArrayList<>();
    for (Object element : array) {
      if (valuesLeft <= 0 || sample.size() == MOST_ELEMENTS) {
        sample.add(MORE + " " + (array.size() - sample.size()) + " more");
        break;
      }
      sample.add(take(element, depth + 1));
    }
    return sample;
  }
}
