package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.engine.log.Errors;
import dev.sluice.engine.secrets.Secrets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An error together with the step at which it happened. */
public final class StepFailure extends FlowException {
  private static final long serialVersionUID = 1L;

  private final String place;
  private final String explanation;
  private final String reason;
  private final @Nullable String code;
  private final transient Map<String, Object> details;

  private transient @Nullable LiveNode node;
  private transient @Nullable Object payload;
  private boolean reported;

  private StepFailure(
      String place,
      String explanation,
      String reason,
      @Nullable String code,
      boolean passing,
      Throwable cause) {
    super(place + ": " + explanation, cause, passing);
    this.explanation = explanation;
    this.place = place;
    this.reason = reason;
    this.code = code;
    this.details = cause instanceof FlowException known ? known.details() : Map.of();
  }

  /** Places an error that has no place yet, and blanks out secrets. */
  static StepFailure at(String place, Throwable error, Secrets secrets) {
    if (error instanceof StepFailure placed) {
      return placed;
    }
    if (error instanceof FlowException known) {
      return new StepFailure(
          place,
          secrets.hide(known.getMessage()),
          secrets.hide(known.reason()),
          known.code(),
          known.isPassing(),
          known);
    }
    String text = secrets.hide(Errors.describe(error));
    return new StepFailure(place, text, text, null, false, error);
  }

  /** Like {@link #at(String, Throwable, Secrets)}, at a node. */
  static StepFailure at(LiveNode node, Throwable error, Secrets secrets) {
    StepFailure failure = at(node.label(), error, secrets);
    if (!(error instanceof StepFailure)) {
      failure.node = node;
    }
    return failure;
  }

  @Nullable LiveNode node() {
    return node;
  }

  /** True the first time, as each scope around the step reports it again. */
  boolean markReported() {
    boolean first = !reported;
    reported = true;
    return first;
  }

  void notePayload(@Nullable Object sample) {
    payload = sample;
  }

  /** A sample of the payload with which it arose. */
  @Nullable Object payload() {
    return payload;
  }

  /** This failure, without the secrets that only its run knows. */
  StepFailure hiding(Secrets secrets) {
    String hidden = secrets.hide(Secrets.hideFields(explanation));
    if (hidden.equals(explanation)) {
      return this;
    }
    return new StepFailure(place, hidden, secrets.hide(reason), code, isPassing(), this);
  }

  /** This failure, with what went wrong in handling it. */
  StepFailure followedBy(StepFailure next) {
    StepFailure both =
        new StepFailure(
            place,
            explanation + " " + next.explanation,
            reason + " " + next.reason,
            code,
            isPassing(),
            this);
    both.node = node;
    both.payload = payload;
    both.reported = reported;
    return both;
  }

  /** What people are shown after the place. It may say more than the reason, which flows get. */
  String explanation() {
    return explanation;
  }

  String place() {
    return place;
  }

  @Override
  public Map<String, Object> details() {
    return details;
  }

  @Override
  public String reason() {
    return reason;
  }

  @Override
  public @Nullable String code() {
    return code;
  }
}
