package dev.sluice.cluster;

import dev.sluice.api.FlowException;
import dev.sluice.engine.credentials.Vault;
import dev.sluice.engine.orders.NotNow;
import io.temporal.client.WorkflowException;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;

/** Carries an order's failure to its sender. An error may quote a row, so it travels sealed. */
record Failures(Vault vault) {
  private static final String FAILED = "Failed";
  private static final String DECLINED = "Declined";

  ApplicationFailure pack(FlowException reason) {
    ApplicationFailure failure =
        reason instanceof NotNow
            ? ApplicationFailure.newFailure(reason.getMessage(), DECLINED)
            : ApplicationFailure.newNonRetryableFailure(
                "Sluice's history has the reason.",
                FAILED,
                vault.seal(reason.getMessage(), FAILED),
                reason.isPassing());
    failure.setStackTrace(new StackTraceElement[0]);
    return failure;
  }

  FlowException unpack(WorkflowException end) {
    if (end.getCause() instanceof ActivityFailure activity
        && activity.getCause() instanceof ApplicationFailure failure
        && failure.getType().equals(FAILED)) {
      String text = open(failure.getDetails().get(0, String.class));
      return failure.getDetails().get(1, Boolean.class)
          ? FlowException.passing(text, null)
          : new FlowException(text);
    }
    return FlowException.passing(
        "The work was called off, or no process with this version of the flow had room for it.",
        end);
  }

  private String open(String sealed) {
    try {
      return vault.open(sealed, FAILED);
    } catch (FlowException otherKey) {
      return "The work has failed in a process with another \"credentialSecret\". Give all the same.";
    }
  }
}
