package dev.sluice.api.http;

import dev.sluice.api.node.Caller;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One request, which is answered once. Any thread may call it. */
public interface Exchange extends Caller {

  /** The request as plain data, under Express's names: {@code headers}, {@code body} and so on. */
  Map<String, Object> request();

  /** Like {@link #request}, made anew, so without what steps have changed. May take a while. */
  Map<String, Object> requestAsReceived();

  /** The size of the request's body. */
  long bodyBytes();

  /** The value of one of the request's headers, or null. */
  @Nullable String header(String name);

  /** In upper case. */
  String method();

  /** Answers without blocking. False if there is an answer already. */
  boolean answer(Head head, byte[] body);

  /**
   * Answers with a body of any size, and blocks until it is sent. If {@code body} throws before
   * anything has left, the request can still be answered. Later, the connection is broken, so that
   * the client cannot take a part for the whole.
   *
   * @throws IOException if the client has left, or there is an answer already
   */
  void stream(Head head, Content body) throws IOException;

  /**
   * Tells that a step has found nothing, and so ends its message. If the request's runs then
   * succeed without an answer, it gets 204.
   */
  void foundNothing();

  /** Gives the request to whichever route matches now, as the one that it came to has closed. */
  void reroute();

  /** Writes a body. */
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }
}
