package dev.sluice.nodes.network.http;

import dev.sluice.api.Message;
import dev.sluice.api.value.Values;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * {@code msg.headers} holds both what a call has received and what the next node is to send. A
 * checksum among them tells the two apart: received headers are sent on only once a flow has
 * changed them.
 */
public final class MessageHeaders {
  private static final String MARK = "x-node-red-request-node";

  private MessageHeaders() {}

  public static void markReceived(Map<String, Object> headers) {
    headers.put(MARK, checksum(headers));
  }

  public static Map<String, Object> toSend(Message message) {
    if (!(message.get("headers") instanceof Map<?, ?> given)) {
      return Map.of();
    }
    if (!given.containsKey(MARK)) {
      return Values.object(given);
    }
    Map<String, Object> headers = new LinkedHashMap<>(Values.object(given));
    Object mark = headers.remove(MARK);
    return checksum(headers).equals(mark) ? Map.of() : headers;
  }

  private static String checksum(Map<String, Object> headers) {
    return Integer.toHexString(headers.hashCode());
  }
}
