package dev.sluice.jdbc.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.api.value.Converter;
import dev.sluice.api.value.Values;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvidenceTest {
  private static final Set<Kind> SPELLED = Set.of(Kind.BOOLEAN, Kind.DATE, Kind.TIMESTAMP);
  private static final Capacity FIXED = new Capacity(List.of(18, 38), 30, SPELLED);
  private static final Capacity OPEN = new Capacity(List.of(ColumnType.OPEN), 1000, SPELLED);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0;-12;9223372036854775807                       | INTEGER   | 64 | -1
          9223372036854775808                             | DECIMAL   | 38 | 0
          12;0.50;-0.125                                  | DECIMAL   | 18 | 3
          12345678901234567;0.25                          | DECIMAL   | 38 | 2
          0.00000000000000000000000000000000001;2         | FLOAT     | 64 | -1
          0.12345678901234567890123456789012345           | TEXT      | -1 | -1
          1;0042                                          | TEXT      | -1 | -1
          +15                                             | TEXT      | -1 | -1
          9E2                                             | TEXT      | -1 | -1
          -0.0                                            | TEXT      | -1 | -1
          1;;2                                            | TEXT      | -1 | -1
          true;false                                      | BOOLEAN   | -1 | -1
          true;TRUE                                       | TEXT      | -1 | -1
          2028-02-29                                      | DATE      | -1 | -1
          2027-02-29                                      | TEXT      | -1 | -1
          2027-03-15 23:59:59;2027-03-15T10:00:00.123456  | TIMESTAMP | -1 | 6
          2027-03-15 10:00:00.1234567                     | TEXT      | -1 | -1
          2027-03-15 10:00:00Z                            | TEXT      | -1 | -1
          2027-03-15 10:00:00;2027-03-15                  | TEXT      | -1 | -1
          """)
  void judges(String cells, Kind kind, int size, int scale) {
    assertThat(judge(FIXED, List.of(cells.split(";", -1))))
        .isEqualTo(ColumnType.of(kind, size, scale));
  }

  @Property(seed = "1", tries = 3000)
  void everyValueComesBackAsItWasSpelled(
      @ForAll @Size(min = 1, max = 3)
          List<@StringLength(max = 4) @Chars({'0', '1', '.', '-', 'e', ' '}) String> cells) {
    Converter converter = Converter.to(judge(OPEN, cells));
    assertThat(cells.stream().map(converter::convert).map(Values::text)).isEqualTo(cells);
  }

  @Test
  void aFloatTakesOnlyCompanyThatItCanHold() {
    Evidence evidence = new Evidence(FIXED, ColumnType.ANY, false);
    evidence.see(0.5);
    evidence.see(12L);
    assertThat(evidence.type().kind()).isEqualTo(Kind.FLOAT);
    evidence.see(9007199254740993L);
    assertThat(evidence.type()).isEqualTo(ColumnType.TEXT);
  }

  private static ColumnType judge(Capacity capacity, List<String> cells) {
    Evidence evidence = new Evidence(capacity, ColumnType.UNTYPED, false);
    cells.forEach(evidence::seeUntyped);
    return evidence.type();
  }
}
