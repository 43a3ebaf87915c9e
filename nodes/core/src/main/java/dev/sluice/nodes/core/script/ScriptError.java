package dev.sluice.nodes.core.script;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A script's error. A {@code catch} node gets Node-RED's wording; people also get the line. */
final class ScriptError extends FlowException {
  private static final long serialVersionUID = 1L;
  private static final String REFERENCE_ERROR = "ReferenceError: ";

  private static final Pattern NULLISH_OWNER =
      Pattern.compile("TypeError: Cannot (read|set) property ['\"](.*)['\"] of (undefined|null)");

  private final String reason;
  private final transient Map<String, Object> details;

  private ScriptError(String text, Whereabouts where, String reason, Map<String, Object> details) {
    super(text + where);
    this.reason = reason;
    this.details = details;
  }

  /** For a value that was thrown or reported, with an Error's code, stack and cause as details. */
  static ScriptError of(String thrown, Whereabouts where, Map<String, Object> details) {
    String text = inNodeWords(thrown);
    String reason = text;
    Program.Place place = where.inNode();
    if (text.startsWith(REFERENCE_ERROR) && place != null) {
      reason = REFERENCE_ERROR + text + " (line " + place.line() + ", col " + place.column() + ")";
    }
    return new ScriptError(text, where, reason, details);
  }

  /** Flows look for Node.js's wording of this commonest error. */
  private static String inNodeWords(String text) {
    Matcher parts = NULLISH_OWNER.matcher(text);
    if (!parts.matches()) {
      return text;
    }
    String doing = parts.group(1).equals("read") ? "reading" : "setting";
    return "TypeError: Cannot %s properties of %s (%s '%s')"
        .formatted(parts.group(1), parts.group(3), doing, parts.group(2));
  }

  static ScriptError timedOut(Duration limit, Whereabouts where) {
    String seconds = Values.text(limit.toMillis() / 1000.0);
    return new ScriptError(
        "The script was stopped, as it ran for "
            + seconds
            + " s without a pause. End its loop, or raise the node's timeout.",
        where,
        "Error: Script execution timed out after " + limit.toMillis() + "ms",
        Map.of("code", "ERR_SCRIPT_EXECUTION_TIMEOUT"));
  }

  @Override
  public String reason() {
    return reason;
  }

  @Override
  public @Nullable String code() {
    Object code = details.get("code");
    return code == null ? null : Values.text(code);
  }

  @Override
  public Map<String, Object> details() {
    return details;
  }
}
