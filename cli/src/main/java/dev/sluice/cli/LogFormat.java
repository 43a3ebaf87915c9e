package dev.sluice.cli;

import dev.sluice.api.value.Json;
import dev.sluice.engine.log.LogLine;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the lines on standard error are written. */
enum LogFormat {
  TEXT {
    @Override
    String spell(LogLine line, boolean withTime) {
      String run = line.run() == null ? "" : " [" + line.run() + "]";
      return (withTime ? now() + " " : "")
          + line.level()
          + run
          + " "
          + line.source()
          + ": "
          + line.text();
    }
  },

  /** One object a line, for a log collector. */
  JSON {
    @Override
    String spell(LogLine line, boolean withTime) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      fields.put("time", now());
      fields.put("level", line.level().name());
      fields.put("flow", line.flow());
      fields.put("run", line.run());
      fields.put("source", line.source());
      fields.put("message", line.text());
      fields.values().removeIf(Objects::isNull);
      return Json.write(fields);
    }
  };

  abstract String spell(LogLine line, boolean withTime);

  private static String now() {
    return LogTime.FORMAT.format(OffsetDateTime.now(ZoneId.systemDefault()));
  }

  /** Apart, so that a command without times does not load the formatter. */
  private static final class LogTime {
    static final DateTimeFormatter FORMAT =
        DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);
  }
}
