package dev.sluice.nodes.control.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.expressions.Crontab;
import dev.sluice.expressions.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {

  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

  private static List<ZonedDateTime> between(
      Timetable times, ZonedDateTime after, ZonedDateTime until) {
    return Stream.iterate(times.next(after), Optional::isPresent, time -> times.next(time.get()))
        .map(Optional::get)
        .takeWhile(time -> !time.isAfter(until))
        .toList();
  }

  private static List<String> on(String day, String cron) {
    LocalDate date = LocalDate.parse(day);
    ZonedDateTime before = date.atStartOfDay(BERLIN).minusSeconds(1);
    ZonedDateTime end = date.plusDays(1).atStartOfDay(BERLIN).minusSeconds(1);
    return between(Crontab.orQuartz(cron), before, end).stream()
        .map(time -> time.toOffsetDateTime().toOffsetTime().toString())
        .toList();
  }

  @Test
  void aRangeMayRunPastItsFieldsEnd() {
    assertThat(on("2027-01-05", "0 22-1 * * *"))
        .containsExactly("00:00+01:00", "01:00+01:00", "22:00+01:00", "23:00+01:00");
    assertThat(on("2027-01-05", "0 50-10/15 7 ? NOV-FEB *"))
        .containsExactly("07:05+01:00", "07:50+01:00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 0 30-2 * *         | 1 2 30 31
          0 0 1,L * *          | 1 31
          0 0 0 15,L * ?       | 15 31
          0 0 13W,LW,L-2 * *   | 12 29 31
          0 0 * * MON#1,FRI#3  | 1 19
          0 0 2,L * 1#2,5L     | 2 8 26 31
          0 0 * * 1-7/6        | 1 7 8 14 15 21 22 28 29
          0 0 * * SAT-MON/2    | 1 6 8 13 15 20 22 27 29
          0 0 0 ? * 7-1        | 6 7 13 14 20 21 27 28
          """)
  void everyEntryOfAListOrRangeCounts(String cron, String daysOfMarch) {
    ZonedDateTime before = LocalDate.of(2027, 2, 28).atStartOfDay(BERLIN);
    assertThat(between(Crontab.orQuartz(cron), before, before.plusDays(31)))
        .map(time -> String.valueOf(time.getDayOfMonth()))
        .containsExactly(daysOfMarch.split(" ", -1));
  }

  @Test
  void aFixedTimeComesOnceWhenClocksChange() {
    assertThat(on("2027-03-28", "30 2 * * *")).containsExactly("03:00+02:00");
    assertThat(on("2027-03-28", "0,30 2,3 * * *")).containsExactly("03:00+02:00", "03:30+02:00");
    assertThat(on("2027-10-31", "30 2 * * *")).containsExactly("02:30+02:00");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"*/10 * * * *", "0 0/10 * * * ?", "0 */10 0/1 ? * *", "*/10 0-11,12-23 * * *"})
  void aJobOfEveryHourRunsThroughBothHours(String cron) {
    assertThat(on("2027-10-31", cron)).hasSize(25 * 6).contains("02:10+02:00", "02:10+01:00");
    assertThat(on("2027-03-28", cron))
        .hasSize(23 * 6)
        .containsSequence("01:50+01:00", "03:00+02:00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 7 * * 1            | 2027-05-03T07:00
          0 7 * * 0            | 2027-05-02T07:00
          0 7 * * 7            | 2027-05-02T07:00
          0 7 * * 5-7          | 2027-05-02T07:00
          0 7 * * mon-fri      | 2027-05-03T07:00
          0 0 7 * * 1          | 2027-05-03T07:00
          0 0 7 ? * 1          | 2027-05-02T07:00
          0 0 7 ? * 7          | 2027-05-08T07:00
          0 0 7 ? * 6#3        | 2027-05-21T07:00
          0 0 7 L * ?          | 2027-05-31T07:00
          0 0 7 1 1 ? 2030     | 2030-01-01T07:00
          0 7 15 * 2           | 2027-05-04T07:00
          0 7 3 * 5            | 2027-05-03T07:00
          0 0 29 2 *           | 2028-02-29T00:00
          0 * 1 12 *           | 2027-12-01T00:00
          0\u00a07\u00a0* * *  | 2027-05-02T07:00
          @monthly             | 2027-06-01T00:00
          """)
  void followsASaturdayNoon(String cron, LocalDateTime expected) {
    ZonedDateTime noon = LocalDateTime.parse("2027-05-01T12:00:00.25").atZone(BERLIN);

    assertThat(Crontab.orQuartz(cron).next(noon)).contains(expected.atZone(BERLIN));
  }

  @Test
  void theLatestTimeIsTheLastOfAllThatPassed() {
    Random random = new Random(5);
    List<Timetable> timetables =
        List.of(
            new Beat(Duration.ofMinutes(7)),
            Crontab.orQuartz("*/20 * * * *"),
            Crontab.orQuartz("0,15,30 2 * * *"),
            Crontab.orQuartz("*/20 59 1-3 * * *"),
            Crontab.orQuartz("0 0 * * 0"));
    List<String> zones = List.of("Europe/Berlin", "Australia/Lord_Howe", "America/Santiago");
    for (int round = 0; round < 150; round++) {
      Timetable times = timetables.get(random.nextInt(timetables.size()));
      ZoneId zone = ZoneId.of(zones.get(random.nextInt(zones.size())));
      Instant someDay =
          Instant.parse("2027-01-01T00:00:00Z").plus(Duration.ofDays(random.nextInt(700)));
      Instant change = zone.getRules().nextTransition(someDay).getInstant();
      ZonedDateTime after = change.minusMillis(random.nextInt(40_000_000)).atZone(zone);
      ZonedDateTime until = after.plus(Duration.ofMillis(random.nextInt(60_000_000)));

      assertThat(times.latest(after, until))
          .as("%s from %s to %s", times, after, until)
          .isEqualTo(between(times, after, until).stream().max(Comparator.naturalOrder()));
    }
  }
}
