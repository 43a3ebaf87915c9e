package dev.sluice.nodes.network.server;

import dev.sluice.api.FlowException;
import dev.sluice.api.http.Header;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.Percent;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.JsJson;
import dev.sluice.expressions.nodered.JsNumbers;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes one entry of {@code msg.cookies} as a header. */
final class SetCookie {
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  private final String name;
  private final Map<String, Object> options;
  private final StringBuilder text = new StringBuilder();

  private SetCookie(String name, Map<String, Object> options) {
    this.name = name;
    this.options = options;
  }

  static Header header(String name, @Nullable Object cookie, Clock clock) {
    Map<String, Object> options =
        cookie instanceof Map<?, ?> object
            ? Values.object(object)
            : Collections.singletonMap("value", cookie);
    return new Header("Set-Cookie", new SetCookie(name, options).write(clock));
  }

  private String write(Clock clock) {
    if (!Header.isToken(name)) {
      throw refusal("has a name that no cookie can have. Use letters, digits and hyphens");
    }
    if (isSet("signed")) {
      throw refusal("cannot be signed, as the server has no secret for that");
    }
    Object value = Undefined.toNull(options.get("value"));
    text.append(name).append('=').append(value == null ? "" : encode(value));
    Object maxAge = value == null ? null : Undefined.toNull(options.get("maxAge"));
    Instant expires = value == null ? Instant.EPOCH : expires();
    if (maxAge != null) {
      double millis = JsNumbers.toDouble(maxAge);
      if (!Double.isFinite(millis)) {
        throw refusal("needs a number of milliseconds as its maxAge");
      }
      add("Max-Age", Long.toString(Math.floorDiv((long) millis, 1000)));
      expires = clock.instant().plusMillis((long) millis);
    }
    if (isSet("domain")) {
      add("Domain", textOf("domain"));
    }
    add("Path", isSet("path") ? textOf("path") : "/");
    if (expires != null) {
      add("Expires", DATE.format(expires));
    }
    text.append(isSet("httpOnly") ? "; HttpOnly" : "");
    text.append(isSet("secure") ? "; Secure" : "");
    text.append(isSet("partitioned") ? "; Partitioned" : "");
    addChoice("priority", "Priority", List.of("Low", "Medium", "High"));
    addChoice("sameSite", "SameSite", List.of("Strict", "Lax", "None"));
    return text.toString();
  }

  private static String encode(Object value) {
    String plain =
        JavaScript.typeOf(value).equals("object")
            ? "j:" + JsJson.stringify(value)
            : JavaScript.toText(value);
    return Percent.encode(plain);
  }

  private @Nullable Instant expires() {
    if (options.get("expires") instanceof OffsetDateTime date) {
      return date.toInstant();
    }
    if (isSet("expires")) {
      throw refusal("needs a date as its expires. Or give it a maxAge");
    }
    return null;
  }

  private void addChoice(String option, String attribute, List<String> choices) {
    if (isSet(option)) {
      String given = options.get(option) instanceof Boolean ? choices.get(0) : textOf(option);
      Optional<String> choice = choices.stream().filter(given::equalsIgnoreCase).findFirst();
      add(
          attribute,
          choice.orElseThrow(
              () -> refusal("needs one of " + String.join(", ", choices) + " as its " + option)));
    }
  }

  private void add(String attribute, String value) {
    if (value.contains(";")) {
      throw refusal("cannot have a semicolon in its " + attribute);
    }
    text.append("; ").append(attribute).append('=').append(value);
  }

  private boolean isSet(String option) {
    return JavaScript.isTruthy(options.get(option));
  }

  private String textOf(String option) {
    return JavaScript.toText(options.get(option));
  }

  private FlowException refusal(String problem) {
    return new FlowException("The cookie " + Values.describe(name) + " " + problem + ".");
  }
}
