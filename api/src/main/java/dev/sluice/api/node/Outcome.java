package dev.sluice.api.node;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a scope ended.
 *
 * @param result the last message that left it, if it succeeded and one did
 * @param error why it failed, if it did
 */
public record Outcome(@Nullable Message result, @Nullable FlowException error) {
  /** What {@code onError} steps receive. */
  public static Map<String, Object> errorPayload(FlowException error, Scope scope) {
    String code = error.code();
    Map<String, Object> payload = new LinkedHashMap<>();
    payload.put("timestamp", scope.clock().millis());
    payload.put("error", error.reason());
    payload.put(
        "code", code != null && code.matches("[1-9]\\d{0,8}") ? (Object) Long.valueOf(code) : code);
    return payload;
  }
}
