package dev.sluice.api.node;

import java.util.Map;

/** A {@link Receiver} that can be pressed through the Admin API. */
public interface Button {
  /** Called on the serial executor, with the body of the request. */
  void press(Map<String, Object> body);
}
