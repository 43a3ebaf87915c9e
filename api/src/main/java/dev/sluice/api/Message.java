package dev.sluice.api;

import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Values;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * What travels along a wire: named {@linkplain Values values}, of which {@code payload} is the main
 * one. A message has one owner at a time, who may change it. Sending it hands it over.
 */
public final class Message {
  public static final String PAYLOAD = "payload";

  /** Follows a message and its copies through a flow. The engine sets it where it is missing. */
  public static final String ID = "_msgid";

  /** The HTTP request that the message came from. Its copies share it, as in Node-RED. */
  public static final String REQUEST = "req";

  /** What answers that request. Its copies share it too. */
  public static final String RESPONSE = "res";

  private final Map<String, Object> properties;

  public Message() {
    this(new Fields());
  }

  /** Takes the map over, without a copy. */
  public Message(Map<String, Object> properties) {
    this.properties = properties;
  }

  public static Message of(@Nullable Object payload) {
    return new Message().setPayload(payload);
  }

  /** Sixteen random hex digits. */
  public static String newId() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  public @Nullable Object payload() {
    return properties.get(PAYLOAD);
  }

  public Message setPayload(@Nullable Object payload) {
    return set(PAYLOAD, payload);
  }

  public @Nullable Object get(String name) {
    return properties.get(name);
  }

  public Message set(String name, @Nullable Object value) {
    properties.put(name, value);
    return this;
  }

  /** The live properties, in the order in which they were set. */
  public Map<String, Object> properties() {
    return properties;
  }

  /** A deep copy, but for {@link #REQUEST} and {@link #RESPONSE}. */
  public Message copy() {
    return new Message(Values.copyObject(properties, Message::isShared));
  }

  /** Like {@link #copy}, with the payload replaced. */
  public Message copyWith(@Nullable Object payload) {
    return new Message(
            Values.copyObject(properties, name -> name.equals(PAYLOAD) || isShared(name)))
        .setPayload(payload);
  }

  /** Whether a message's copies have the very same value under this name. */
  public static boolean isShared(String name) {
    return name.equals(REQUEST) || name.equals(RESPONSE);
  }
}
