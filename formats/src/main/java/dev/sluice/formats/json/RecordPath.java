package dev.sluice.formats.json;

import com.fasterxml.jackson.core.JsonStreamContext;
import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The part of JSONPath that can be followed while a document streams by. */
record RecordPath(String text, List<Step> steps) {
  private static final Pattern STEP =
      Pattern.compile(
          "\\.(?<bare>[^.\\[\\]]+)|\\['(?<single>[^']*)']|\\[\"(?<double>[^\"]*)\"]"
              + "|\\[(?<index>\\d{1,9}|\\*)]");

  /** A key, an index, or with neither any child. */
  record Step(@Nullable String key, int index) {
    private static final Step ANY = new Step(null, -1);

    boolean matches(JsonStreamContext parent) {
      if (key != null) {
        return key.equals(parent.getCurrentName());
      }
      return index < 0 || (parent.inArray() && parent.getCurrentIndex() == index);
    }
  }

  static RecordPath parse(String text) {
    String path = text.strip();
    String rest = path.startsWith("$") ? path.substring(1) : "." + path;
    List<Step> steps = new ArrayList<>();
    Matcher matcher = STEP.matcher(rest);
    for (int at = 0; at < rest.length(); at = matcher.end()) {
      if (!matcher.region(at, rest.length()).lookingAt()) {
        throw new FlowException(
            "\"records\" takes keys, indexes and *, as in $.pages[*].items, but is "
                + Values.describe(text)
                + ".");
      }
      steps.add(step(matcher));
    }
    return new RecordPath(path, steps);
  }

  private static Step step(Matcher matcher) {
    String bare = matcher.group("bare");
    String index = matcher.group("index");
    if ("*".equals(bare) || "*".equals(index)) {
      return Step.ANY;
    }
    if (index != null) {
      return new Step(null, Integer.parseInt(index));
    }
    String quoted =
        matcher.group("single") != null ? matcher.group("single") : matcher.group("double");
    return new Step(bare != null ? bare : quoted, -1);
  }
}
