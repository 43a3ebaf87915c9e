package dev.sluice.jdbc.load;

import static dev.sluice.api.rows.ColumnType.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.api.value.Converter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

class PlainCellTest {
  private record Target(String name, ColumnType type) {
    Target(String name, Kind kind, int size, int scale) {
      this(name, ColumnType.of(kind, size, scale));
    }
  }

  private static final List<Target> TARGETS =
      List.of(
          new Target("int2", Kind.INTEGER, 16, OPEN),
          new Target("int4", Kind.INTEGER, 32, OPEN),
          new Target("int8", Kind.INTEGER, 64, OPEN),
          new Target("numeric", Kind.DECIMAL, OPEN, OPEN),
          new Target("numeric", Kind.DECIMAL, 5, 2),
          new Target("numeric", Kind.DECIMAL, 30, 10),
          new Target("float4", Kind.FLOAT, 32, OPEN),
          new Target("float8", Kind.FLOAT, 64, OPEN),
          new Target("date", Kind.DATE, OPEN, OPEN),
          new Target("timestamp", Kind.TIMESTAMP, OPEN, 0),
          new Target("timestamp", Kind.TIMESTAMP, OPEN, 6),
          new Target("varchar", Kind.TEXT, 4, OPEN));

  @Property(seed = "1", tries = 20_000)
  void aPlainCellIsSentAsItsConvertedValueIs(@ForAll("cell") String text) {
    byte[] line = ("1" + text + "1").getBytes(StandardCharsets.UTF_8);
    for (Target target : TARGETS) {
      PlainCell cell = new PlainCell(target.type());
      if (cell.read(line, 1, line.length - 1)) {
        Statistics.collect(target);
        RowEncoder encoder = new PostgresBinary(List.of(target.name()));
        Object converted = Converter.to(target.type()).convert(text);
        assertThat(encoded(out -> encoder.putPlain(0, cell, out)))
            .as("%s", target)
            .isEqualTo(encoded(out -> encoder.put(0, converted, out)));
        assertThat(text).doesNotContain("\0");
      }
    }
    Statistics.coverage(
        seen -> TARGETS.forEach(target -> seen.check(target).count(count -> count > 20)));
  }

  @Provide
  Arbitrary<String> cell() {
    Arbitrary<String> digits = Arbitraries.strings().numeric().ofMaxLength(20);
    Arbitrary<String> number =
        Combinators.combine(Arbitraries.of("", "-", "+"), digits, Arbitraries.of("", "."), digits)
            .as((sign, whole, point, rest) -> sign + whole + (point.isEmpty() ? "" : point + rest));
    Arbitrary<String> moment =
        Combinators.combine(
                Arbitraries.of("0000", "0001", "1900", "2000", "2027", "9999", "2x27", "99x9"),
                Arbitraries.of("-01-01", "-02-29", "-04-31", "-12-31", "-13-01", "-00-10", "/1/1"),
                Arbitraries.of("", "", " 00:00:00", "T23:59:59", " 24:00:00", " 10:60:00", " 1:30"),
                Arbitraries.of("", "", "", ".", ".5", ".000", ".123456", ".1234567", "Z"))
            .as((year, day, time, fraction) -> year + day + time + fraction);
    Arbitrary<String> text = Arbitraries.strings().withChars("aé東 \t\0").ofMaxLength(6);
    return Arbitraries.oneOf(List.of(number, moment, text));
  }

  private static byte[] encoded(Consumer<Bytes> writing) {
    Bytes out = new Bytes();
    writing.accept(out);
    return Arrays.copyOf(out.array(), out.size());
  }
}
