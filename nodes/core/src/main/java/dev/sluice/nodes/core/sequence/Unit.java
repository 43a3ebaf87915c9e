package dev.sluice.nodes.core.sequence;

import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;

/** A unit of time, under any of the names that Node-RED's nodes give it. */
record Unit(long millis) {
  static Unit fromOption(Object option) {
    return switch (Values.text(option)) {
      case "milliseconds", "millisecond", "ms" -> new Unit(1);
      case "seconds", "second", "s" -> new Unit(1000);
      case "minutes", "minute", "min" -> new Unit(60_000);
      case "hours", "hour", "hr" -> new Unit(3_600_000);
      case "days", "day" -> new Unit(86_400_000);
      default ->
          throw new OptionException(
              Values.describe(option)
                  + " is no unit of time. Write milliseconds, seconds, minutes, hours or days.");
    };
  }
}
