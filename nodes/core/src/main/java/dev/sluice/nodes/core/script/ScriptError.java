package dev.sluice.nodes.core.script;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A script's error. A {@code catch} node gets Node-RED's wording; people also get the line. */
final class ScriptError extends FlowException {
  private static final long serialVersionUID = 1L;
  private static final String REFERENCE_ERROR = "ReferenceError: ";

  private final String reason;
  private final transient Map<String, Object> details;

  private ScriptError(
      String text, Program.@Nullable Place place, String reason, Map<String, Object> details) {
    super(place == null ? text : text + " (" + place + ")");
    this.reason = reason;
    this.details = details;
  }

  /** For a value that was thrown or reported, with an Error's code, stack and cause as details. */
  static ScriptError of(String text, Program.@Nullable Place place, Map<String, Object> details) {
    String reason = text;
    if (text.startsWith(REFERENCE_ERROR) && place != null) {
      reason = REFERENCE_ERROR + text + " (line " + place.line() + ", col " + place.column() + ")";
    }
    return new ScriptError(text, place, reason, details);
  }

  static ScriptError timedOut(Duration limit, Program.@Nullable Place place) {
    String seconds = Values.text(limit.toMillis() / 1000.0);
    return new ScriptError(
        "The script was stopped, as it ran for "
            + seconds
            + " s without a pause. End its loop, or raise the node's timeout.",
        place,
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
