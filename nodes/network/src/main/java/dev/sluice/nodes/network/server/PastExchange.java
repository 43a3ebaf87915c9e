package dev.sluice.nodes.network.server;

import dev.sluice.api.http.Exchange;
import dev.sluice.api.http.Head;
import dev.sluice.api.http.RequestFields;
import dev.sluice.api.value.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.io.Content;
import org.jspecify.annotations.Nullable;

/** A request whose run is being retried. Its client has long left, so the answer goes nowhere. */
final class PastExchange implements Exchange {
  private final Request request = new Request();
  private final AtomicBoolean answered = new AtomicBoolean();

  private static final class Request extends LinkedHashMap<String, Object>
      implements RequestFields {
    private static final long serialVersionUID = 1L;
  }

  PastExchange(Map<String, Object> fields) {
    request.putAll(fields);
  }

  @Override
  public Map<String, Object> request() {
    return request;
  }

  @Override
  public Map<String, Object> requestAsReceived() {
    return request;
  }

  @Override
  public long bodyBytes() {
    return 0;
  }

  @Override
  public @Nullable String header(String name) {
    return request.get("headers") instanceof Map<?, ?> headers
            && headers.get(name.toLowerCase(Locale.ROOT)) instanceof String value
        ? value
        : null;
  }

  @Override
  public String method() {
    return Values.text(request.get("method"));
  }

  @Override
  public boolean answer(Head head, byte[] body) {
    return answered.compareAndSet(false, true);
  }

  @Override
  public void stream(Head head, Content body) throws IOException {
    answered.set(true);
    body.writeTo(OutputStream.nullOutputStream());
  }

  @Override
  public void foundNothing() {}

  @Override
  public void reroute() {
    giveUp();
  }

  @Override
  public boolean isWaiting() {
    return !answered.get();
  }

  @Override
  public void giveUp() {
    answered.set(true);
  }

  @Override
  public String toString() {
    return "[response]";
  }
}
