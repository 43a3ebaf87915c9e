package dev.sluice.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.ShortRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The edges of the functions. Their plain uses are the examples of the reference page. */
class FunctionsTest {
  private final Surroundings berlin = new Surroundings(Path.of("."), ZoneId.of("Europe/Berlin"));

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      UPPERCASE(null)                                   => null
      SUM(1, null)                                      => null
      SUM(9223372036854775807, 1)                       => 9223372036854775808
      DIVIDE(73100000000000000019, 8)                   => 9137500000000000002.375
      DIVIDE(100, 0.1)                                  => 1000
      ROUND(1250, -2)                                   => 1300
      MOD(5.5, 2)                                       => 1.5
      SUBSTRING("a😀b", 1, 2)                           => "😀"
      INDEXOF("😀😀b", "b", 1)                          => 2
      LEFTPAD("😀", 4, "ab")                            => "aba😀"
      NORMALIZE("한글 が é")                            => "한글 が e"
      ESCAPE("it's", "html")                            => "it&#39;s"
      URIENCODE("é", "ISO-8859-1")                      => "%E9"
      TONUMBER("1 234,5", "#,##0.#", "fr-FR")           => 1234.5
      TONUMBER("(1,234.50)", "#,##0.00;(#)")            => -1234.50
      FORMATNUMBER(0.125, "0.00")                       => "0.13"
      EQUALTO("abc", 5)                                 => false
      EQUALTO(1, true)                                  => false
      EQUALTO([1, null], [1, null])                     => true
      AND(false, DIVIDE(1, 0))                          => false
      IF("TRUE", 1, 2)                                  => 1
      CARDINALITYMANY(null)                             => [null]
      RANDOMNUMBERS(9223372036854775807, 9223372036854775807) => 9223372036854775807
      FORMATDATE(NOW(), "timestamp", null)              => "2027-03-27T11:15:30+01:00"
      FORMATDATE("23:05", "HH:mm", "h:mm a")            => "11:05 PM"
      FORMATDATE("03/2027", "MM/yyyy", "yyyy-MM-dd")    => "2027-03-01"
      FORMATDATE(20270131, "yyyyMMdd", "d MMM uuuu")    => "31 Jan 2027"
      FORMATDATE("2027-03-28 02:30", null, "HH:mm")     => "02:30"
      FORMATDATE("2027-07-01T00:00:00Z", null, "HH:mm") => "02:00"
      TOISODATE("01.07.2027 08:00 -0400", "dd.MM.yyyy HH:mm Z", null, "UTC") => "2027-07-01T08:00:00-04:00"
      DIFFDATE(NOW(), SUMDATE(NOW(), "DAY", 1), "HOUR") => 23
      DIFFDATE(NOW(), SUMDATE(NOW(), "DAY", 1), "DAY")  => 1
      SUMDATE("2027-01-31", "HOUR", 1)                  => "2027-01-31T01:00:00"
      """)
  void gives(String expression, String json) {
    assertThat(Json.write(berlin.value(expression))).isEqualTo(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      SUM(1, message)                           => 12,5x      => SUM: "12,5x" is not a number. Read it with TONUMBER
      CONCAT(ABS(message))                      => x          => ABS: "x" is not a number.
      GREATERTHAN(message, 5)                   => many       => GREATERTHAN: "many" is not a number.
      DIVIDE(7, message)                        => 0          => DIVIDE: 7 cannot be divided by zero.
      POW(10, message)                          => 999999999  => POW: the result would have more than 10000 digits.
      LOG(message, 2)                           => 0          => LOG: 0 and 2 give no finite number.
      TOINT(message)                            => 3000000000 => TOINT: 3000000000 does not fit 32 bits.
      LEFTPAD("a", message)                     => 2000000000 => LEFTPAD: 2000000000 is above the limit
      SUBSTRING(message, 0, 5)                  => Hi         => SUBSTRING: "Hi" has 2 characters
      TONUMBER(message, "#,###.##")             => 1,5        => TONUMBER: "1,5" is not a number of the form
      TONUMBER(message, "###.##")               => 12abc      => TONUMBER: "12abc" is not a number of the form
      FORMATDATE(message, "dd/MM/yyyy", null)   => 31/02/2027 => FORMATDATE: "31/02/2027" is not a date of the form
      FORMATDATE(message, "hh:mm", null)        => 09:30      => FORMATDATE: "hh:mm" has hours from 1 to 12
      SUMDATE(message, "day", 1)                => 31.01.2027 => SUMDATE: "31.01.2027" is neither an ISO 8601 date
      IF(message, 1, 2)                         => maybe      => IF: "maybe" is neither true nor false.
      BASEDECODE(message)                       => /w==       => BASEDECODE: the bytes are not UTF-8 text.
      IDENTIFIER(message.none)                  => a          => IDENTIFIER: null is not a name.
      SIZE(message.none)                        => a          => SIZE: null has no size.
      FILESIZE(message)                         => none.csv   => FILESIZE: "none.csv" is no file.
      """)
  void namesTheFunctionAndTheValue(String expression, String payload, String error) {
    assertThatThrownBy(() -> berlin.evaluate("{{ " + expression + " }}", payload))
        .isExactlyInstanceOf(FlowException.class)
        .hasMessageStartingWith(error);
  }

  @Test
  void findsTomorrowAtOneInTheProjectsZone() {
    String tomorrow = "FORMATDATE(SUMDATE(NOW(), 'DAY', 1), 'timestamp', 'dd/MM/yyyy 01:00:00')";
    assertThat(berlin.value("FORMATDATE(" + tomorrow + ", 'dd/MM/yyyy HH:mm:ss', 'timestamp')"))
        .isEqualTo(Instant.parse("2027-03-28T00:00:00Z").toEpochMilli());
  }

  @Test
  void takesDatesFromDatabases() {
    LocalDate date = LocalDate.of(2027, 1, 31);
    assertThat(berlin.evaluate("{{ FORMATDATE(message, 'yyyy-MM-dd', 'dd.MM.') }}", date))
        .isEqualTo("31.01.");
    assertThat(berlin.evaluate("{{ SUMDATE(message, 'month', 1) }}", date))
        .isEqualTo(LocalDate.of(2027, 2, 28));
    assertThat(berlin.evaluate("{{ GREATERTHAN(message, '2027-01-31') }}", date.atTime(0, 1)))
        .isEqualTo(true);
    assertThat(berlin.evaluate("{{ EQUALTO(message, '2027-01-31') }}", date)).isEqualTo(true);
  }

  @Test
  void measuresFiles(@TempDir Path home) throws IOException {
    Files.writeString(home.resolve("a.txt"), "é");
    assertThat(
            new Surroundings(home, ZoneOffset.UTC)
                .value("[FILEEXISTS('a.txt'), FILESIZE('a.txt')]"))
        .isEqualTo(List.of(true, 2L));
  }

  @Property(seed = "2")
  void arithmeticLosesNoDigit(@ForAll BigDecimal first, @ForAll long second) {
    String undone =
        "{{ EQUALTO(SUBTRACT(SUM(DIVIDE(MULTIPLY(message[0], 7), 7), message[1]), message[1]), message[0]) }}";
    assertThat(berlin.evaluate(undone, List.of(first, Long.toString(second)))).isEqualTo(true);
  }

  @Property(seed = "5")
  void divisionGives34Digits(@ForAll int dividend, @ForAll @ShortRange(min = 1) short divisor) {
    BigDecimal cents = BigDecimal.valueOf(dividend, 2);
    BigDecimal expected = cents.divide(BigDecimal.valueOf(divisor), MathContext.DECIMAL128);
    Object quotient =
        berlin.evaluate("{{ DIVIDE(message[0], message[1]) }}", List.of(cents, (long) divisor));
    assertThat(Values.text(quotient)).isEqualTo(expected.toPlainString());
  }

  @Property(seed = "3")
  void encodingsComeBack(@ForAll String text) {
    for (String pair :
        List.of(
            "BASEDECODE(BASEENCODE",
            "BASEURLDECODE(BASEURLENCODE",
            "URIDECODE(URIENCODE",
            "UNESCAPE(ESCAPE")) {
      assertThat(berlin.evaluate("{{ " + pair + "(message)) }}", text)).isEqualTo(text);
    }
  }
}
