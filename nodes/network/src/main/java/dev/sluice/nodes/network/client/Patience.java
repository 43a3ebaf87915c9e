package dev.sluice.nodes.network.client;

import dev.sluice.api.node.Backoff;
import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionException;
import java.time.Duration;

/** How long a request is repeated after faults that may pass. */
public record Patience(
    @Option(value = "How often one request is tried.", orElse = "5") int attempts,
    @Option(value = "The first pause. Each further one is twice as long.", orElse = "1s")
        Duration delay,
    @Option(
            value =
                "The longest that the pauses for one request may add up to. An answer with `Retry-After` uses up this, and no attempt.",
            orElse = "15m")
        Duration maxWait) {

  private static final Duration LONGEST_OWN_PAUSE = Duration.ofMinutes(1);

  public Patience {
    if (attempts < 1) {
      throw new OptionException("attempts", "attempts must be 1 or more.");
    }
    if (delay.isZero()) {
      throw new OptionException("delay", "delay must be longer than 0.");
    }
  }

  Duration pauseAfter(int failures) {
    return new Backoff(delay, 2, LONGEST_OWN_PAUSE).after(failures);
  }
}
