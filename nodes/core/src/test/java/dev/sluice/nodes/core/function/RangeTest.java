package dev.sluice.nodes.core.function;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.nodes.core.FlowFixture;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeTest extends FlowFixture {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          action: scale             | [-25, 12.5, 125, 50]
          action: clamp             | [0, 12.5, 100, 50]
          action: roll              | [75, 12.5, 25, 50]
          action: drop              | [12.5, 50]
          action: drop, round: true | [13, 50]
          """)
  void mapsNumbers(String options, String expected) {
    runtime.between("range: {minin: 0, maxin: 4, minout: 0, maxout: 100, " + options + "}");
    send("{payload: -1}", "{payload: 0.5}", "{payload: 5}", "{payload: '2'}");
    assertThat(Json.write(runtime.payloads("out", ((List<?>) yaml(expected)).size())))
        .isEqualTo(Json.write(yaml(expected)));
  }

  @Test
  void dropsWhatIsNoNumberAndPassesWhatLacksTheProperty() {
    runtime.between("range: {minin: 10, maxin: 0, minout: 0, maxout: 100, property: level}");
    send("{level: high}", "{payload: bare}", "{level: 2}");
    expect("[bare]");
    assertThat(runtime.next("out").get("level")).isEqualTo(80L);
    assertThat(served.logs()).containsExactly("Not a number: \"high\"");
  }
}
