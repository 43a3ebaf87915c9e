package dev.sluice.engine.orders;

import dev.sluice.api.FlowException;

/** Why a process has not done an order, which is to be sent again. */
public final class NotNow extends FlowException {
  private static final long serialVersionUID = 1L;

  public NotNow(String reason) {
    super(reason, null, true);
  }
}
