package dev.sluice.engine.project;

import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionException;
import java.time.Duration;

/** The limits of requests under {@code serve}. */
public record HttpSettings(
    @Option(
            value = "How many megabytes a request's body may have, also once it is unpacked.",
            orElse = "128")
        int maxBodyMegabytes,
    @Option(value = "How long a flow may take to begin its answer.", orElse = "5m")
        Duration timeout) {
  private static final int LARGEST_ARRAY_MEGABYTES = 2000;

  public HttpSettings {
    if (maxBodyMegabytes < 1 || maxBodyMegabytes > LARGEST_ARRAY_MEGABYTES) {
      throw new OptionException(
          "maxBodyMegabytes", "Give a size from 1 to " + LARGEST_ARRAY_MEGABYTES + ".");
    }
    if (timeout.toMillis() < 1) {
      throw new OptionException("timeout", "Give a time above zero, as in 5m.");
    }
  }

  public int maxBodyBytes() {
    return maxBodyMegabytes << 20;
  }
}
