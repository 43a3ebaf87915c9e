package dev.sluice.server.body;

import dev.sluice.api.http.RoutePattern;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** The parameters of a path. */
public final class Parameters {
  private Parameters() {}

  /** Decodes what {@link RoutePattern#match} has given, in place. */
  public static Map<String, String> decode(Map<String, String> matched) {
    for (Map.Entry<String, String> parameter : matched.entrySet()) {
      String decoded = Form.decode(parameter.getValue(), StandardCharsets.UTF_8);
      if (decoded == null) {
        throw Refusal.invalid(
            "The path has a % that stands for no UTF-8 character. Write a plain one as %25.");
      }
      parameter.setValue(decoded);
    }
    return matched;
  }
}
