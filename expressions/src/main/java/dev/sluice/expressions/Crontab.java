package dev.sluice.expressions;

import com.cronutils.model.Cron;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.field.CronFieldName;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Timer;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The times of a cron expression: five fields, six with seconds first, or seven with the year last.
 * Sunday is 0 or 7. A job at fixed hours is due once on the days when clocks change.
 */
public final class Crontab {
  /** Timers do not follow the clock when it is set, so a long wait looks at it now and then. */
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  private static final Map<String, String> NICKNAMES =
      Map.of(
          "@yearly", "0 0 1 1 *",
          "@annually", "0 0 1 1 *",
          "@monthly", "0 0 1 * *",
          "@weekly", "0 0 * * 0",
          "@daily", "0 0 * * *",
          "@midnight", "0 0 * * *",
          "@hourly", "0 * * * *");

  private static final CronParser PARSER =
      new CronParser(
          CronDefinitionBuilder.defineCron()
              .withSeconds()
              .and()
              .withMinutes()
              .and()
              .withHours()
              .and()
              .withDayOfMonth()
              .supportsL()
              .supportsW()
              .supportsLW()
              .and()
              .withMonth()
              .and()
              .withDayOfWeek()
              .withValidRange(0, 7)
              .withMondayDoWValue(1)
              .withIntMapping(7, 0)
              .supportsHash()
              .supportsL()
              .and()
              .withYear()
              .withValidRange(1970, 2999)
              .optional()
              .and()
              .instance());

  private final ExecutionTime times;
  private final boolean everyHour;

  private Crontab(Cron cron) {
    times = ExecutionTime.forCron(cron);
    String hours = cron.retrieve(CronFieldName.HOUR).getExpression().asString();
    everyHour = Set.of("*", "*/1", "0-23").contains(hours);
  }

  public static Crontab fromOption(Object option) {
    String text = Values.text(option).strip();
    String fields = NICKNAMES.getOrDefault(text.toLowerCase(Locale.ROOT), text).replace('?', '*');
    try {
      return new Crontab(PARSER.parse(fields.split("\\s+").length == 5 ? "0 " + fields : fields));
    } catch (IllegalArgumentException e) {
      throw new OptionException(
          Values.describe(text)
              + " is no cron expression. Write minute, hour, day, month and weekday, as in \"30 6 * * 1-5\".");
    }
  }

  /** The first time after the given one, in its zone, if there is any. */
  public Optional<ZonedDateTime> next(ZonedDateTime after) {
    if (everyHour) {
      return times.nextExecution(after);
    }
    // Counting by the wall clock neither skips the hour that is left out, nor sees one twice.
    Optional<ZonedDateTime> wall = times.nextExecution(after.withZoneSameLocal(ZoneOffset.UTC));
    while (wall.isPresent()) {
      ZonedDateTime due = wall.get().toLocalDateTime().atZone(after.getZone());
      if (due.isAfter(after)) {
        return Optional.of(due);
      }
      wall = times.nextExecution(wall.get());
    }
    return wall;
  }

  /** Runs a task at each time from now on, in the project's zone. Missed times count as one. */
  public Timer schedule(NodeContext node, Runnable task) {
    Alarm alarm = new Alarm(node, task);
    alarm.setAfter(ZonedDateTime.now(node.clock()));
    return alarm;
  }

  private final class Alarm implements Timer {
    private final NodeContext node;
    private final Runnable task;
    private Timer waiting = () -> {};

    Alarm(NodeContext node, Runnable task) {
      this.node = node;
      this.task = task;
    }

    void setAfter(ZonedDateTime time) {
      next(time.withNano(0)).ifPresent(this::await);
    }

    private void await(ZonedDateTime due) {
      Duration left = Duration.between(node.clock().instant(), due.toInstant());
      waiting = node.after(left.compareTo(LONGEST_WAIT) < 0 ? left : LONGEST_WAIT, () -> wake(due));
    }

    private void wake(ZonedDateTime due) {
      ZonedDateTime now = ZonedDateTime.now(node.clock());
      if (now.isBefore(due)) {
        await(due);
      } else {
        setAfter(now);
        task.run();
      }
    }

    @Override
    public void cancel() {
      waiting.cancel();
    }
  }
}
