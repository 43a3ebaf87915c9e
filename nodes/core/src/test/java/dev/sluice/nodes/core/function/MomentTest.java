package dev.sluice.nodes.core.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.nodes.core.FlowFixture;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MomentTest extends FlowFixture {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ().format("ddd, Do MMM YYYY HH:mm")                   | Fri, 31st Jan 2020 12:00
          ().add(1, "month").format("YYYY-MM-DD")               | 2020-02-29
          ().tz("Asia/Tokyo").format()                          | 2020-01-31T21:00:00+09:00
          ().startOf("isoWeek").toISOString()                   | 2020-01-27T00:00:00.000Z
          ("04/03/2020", "DD/MM/YYYY").locale("de").format("MMMM") | März
          ("2020-02-10").diff($moment(), "days") & ""           | 9
          ("2020-01-31T11:10:00Z").fromNow()                    | an hour ago
          ("2020-04-01").fromNow()                              | in 2 months
          ().to("2020-02-03T12:00:00Z", true)                   | 3 days
          ("nonsense").format()                                 | Invalid date
          """)
  void worksWithTimes(String call, String expected) {
    project.freezeClock(Instant.parse("2020-01-31T12:00:00Z"));
    assertThat(
            project.run("change: {rules: [{p: payload, tot: jsonata, to: '$moment" + call + "'}]}"))
        .isEqualTo(expected);
  }
}
