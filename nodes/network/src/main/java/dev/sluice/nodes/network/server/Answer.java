package dev.sluice.nodes.network.server;

import dev.sluice.api.Message;
import dev.sluice.api.http.Exchange;
import dev.sluice.api.http.Head;
import dev.sluice.api.http.Header;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.JsJson;
import dev.sluice.expressions.nodered.JsNumbers;
import dev.sluice.nodes.network.http.HeaderList;
import dev.sluice.nodes.network.http.MessageHeaders;
import java.time.Clock;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a message into the head and the body of an answer. */
final class Answer {
  private static final String CONTENT_TYPE = "Content-Type";
  private static final Header JSON = new Header(CONTENT_TYPE, "application/json; charset=utf-8");
  private static final Header HTML = new Header(CONTENT_TYPE, "text/html; charset=utf-8");
  private static final Header BYTES = new Header(CONTENT_TYPE, "application/octet-stream");
  private static final Header NO_SNIFFING = new Header("X-Content-Type-Options", "nosniff");
  private static final Pattern CHARSET =
      Pattern.compile(";\\s*charset\\s*=[^;]*", Pattern.CASE_INSENSITIVE);
  private static final Pattern TEXT_TYPE =
      Pattern.compile("text/[^;]*|application/(json|javascript)");

  private final HeaderList headers = new HeaderList();
  private final @Nullable Object payload;
  private final int status;

  Answer(
      @Nullable Integer ownStatus, Map<String, Object> ownHeaders, Message message, Clock clock) {
    payload = message.properties().getOrDefault(Message.PAYLOAD, Undefined.VALUE);
    status = ownStatus == null ? statusOf(message.get("statusCode")) : ownStatus;
    headers.putAll(MessageHeaders.toSend(message)).putAll(ownHeaders);
    if (message.get("cookies") instanceof Map<?, ?> cookies) {
      Values.object(cookies)
          .forEach((name, cookie) -> headers.add(SetCookie.header(name, cookie, clock)));
    }
  }

  private static int statusOf(@Nullable Object given) {
    int status = given == null ? 0 : (int) JsNumbers.parseInt(given);
    return status == 0 ? 200 : status;
  }

  /** The payload as bytes. It decides the content type, where none is given. */
  byte[] body() {
    if (payload == Undefined.VALUE) {
      return new byte[0];
    }
    if (payload instanceof byte[] bytes) {
      describeBytes();
      return bytes;
    }
    boolean isText = payload instanceof String || payload instanceof Number;
    describeText(isText ? HTML : JSON);
    return isText ? JavaScript.toBytes(JavaScript.toText(payload)) : JsJson.toBytes(payload);
  }

  private void describeBytes() {
    String type = headers.get(CONTENT_TYPE);
    if (type == null) {
      headers.add(BYTES);
    } else if (TEXT_TYPE.matcher(type).matches()) {
      headers.put(CONTENT_TYPE, type + "; charset=utf-8");
    }
  }

  private void describeText(Header usualType) {
    String type = headers.get(CONTENT_TYPE);
    if (type != null) {
      headers.put(CONTENT_TYPE, CHARSET.matcher(type).replaceAll("") + "; charset=utf-8");
      return;
    }
    headers.add(usualType);
    if (usualType.equals(JSON) && headers.get(NO_SNIFFING.name()) == null) {
      headers.add(NO_SNIFFING);
    }
  }

  Head headOfRows() {
    describeText(JSON);
    return new Head(status, headers.list());
  }

  /** The head for a body, which is left out where the client has it already. */
  Head head(byte[] body, Exchange exchange) {
    int actual = status;
    if (status / 100 == 2
        && (exchange.method().equals("GET") || exchange.method().equals("HEAD"))) {
      String tag = headers.get("ETag");
      if (tag == null) {
        tag = Freshness.tagOf(body);
        headers.put("ETag", tag);
      }
      actual = Freshness.isCached(exchange, tag, headers.get("Last-Modified")) ? 304 : status;
    }
    if (actual == 204 || actual == 304) {
      headers.remove(CONTENT_TYPE);
    }
    return new Head(actual, headers.list());
  }
}
