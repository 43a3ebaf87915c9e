package dev.sluice.nodes.sql;

import static dev.sluice.nodes.sql.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** A COPY must write the very bytes that the CSV format writes. */
class PostgresExportTest {
  private static final Map<String, Arbitrary<String>> LITERALS =
      Map.ofEntries(
          Map.entry("text", Arbitraries.strings().withChars(",;|\t\"'\\.\r\n aé東#").ofMaxLength(4)),
          Map.entry("bool", Arbitraries.of("t", "f")),
          Map.entry("int8", Arbitraries.longs().map(String::valueOf)),
          Map.entry("numeric", Arbitraries.of("0.500", "-1e-20", "1e30", "NaN", "-Infinity")),
          Map.entry("float4", Arbitraries.of("0.1", "1e-30", "3.4e38", "-0", "NaN", "16777216")),
          Map.entry(
              "float8",
              Arbitraries.oneOf(
                  Arbitraries.longs().map(bits -> String.valueOf(Double.longBitsToDouble(bits))),
                  Arbitraries.of("1e23", "2e23", "5e-324", "-0", "Infinity", "100"))),
          Map.entry("bytea", Arbitraries.of("", "\\x00ff", "a,b\"", "x".repeat(100))),
          Map.entry(
              "date", Arbitraries.of("2027-05-01", "0044-03-15 BC", "10000-01-01", "infinity")),
          Map.entry("time", Arbitraries.of("10:00", "23:59:59.120", "24:00")),
          Map.entry("timestamp", moments()),
          Map.entry("timestamptz", moments()),
          Map.entry("jsonb", Arbitraries.of("{\"a\": [1, \"\"]}", "null", "\"\"")),
          Map.entry("text[]", Arbitraries.of("{\"x,y\",NULL,\"\"}", "{}")),
          Map.entry("char(3)", Arbitraries.of("", "a", "\\.")),
          Map.entry("interval", Arbitraries.of("1 day 02:00", "-3 months")));

  private static Path home;
  private static Shop shop;

  record Cell(String type, String literal) {}

  private static Arbitrary<String> moments() {
    return Arbitraries.of(
        "2027-03-28 02:30",
        "1800-01-01 00:00:00.000010+05:45",
        "0001-01-01 12:00 BC",
        "20000-01-01 00:00:01.5",
        "-infinity");
  }

  @BeforeContainer
  static void open() throws IOException {
    home = Files.createTempDirectory("export");
    shop = Backend.POSTGRESQL.open(home);
  }

  @AfterContainer
  static void close() throws IOException {
    shop.close();
    try (Stream<Path> paths = Files.walk(home)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }

  @Provide
  Arbitrary<List<Cell>> rows() {
    return Arbitraries.of(new TreeSet<>(LITERALS.keySet()))
        .flatMap(type -> LITERALS.get(type).injectNull(0.1).map(text -> new Cell(type, text)))
        .list()
        .ofMinSize(1)
        .ofMaxSize(30);
  }

  @Provide
  Arbitrary<String> separators() {
    return Arbitraries.of(",", ";", "\t", "|");
  }

  @Property(tries = 50, seed = "1")
  void bothPathsWriteTheSameBytes(
      @ForAll("rows") List<Cell> cells, @ForAll("separators") String separator) {
    StringJoiner select = new StringJoiner(", ", "select ", " from generate_series(1, 2)");
    for (int i = 0; i < cells.size(); i++) {
      Cell cell = cells.get(i);
      select.add(
          "cast({{ %s }} as %s) as c%s".formatted(Json.write(cell.literal()), cell.type(), i));
    }
    assertSameOnBothPaths(select.toString(), separator);
  }

  @Example
  void aLoneColumnIsTheSameToo() {
    assertSameOnBothPaths("select unnest(array['\\.', null, '', '#']) as a;", ",");
  }

  @Example
  void aFileIsWrittenByCopy() {
    shop.run(query("select current_query() as q, {{ 1 }} as n"), "write: {path: how.csv}");
    assertThat(shop.project().text("how.csv")).contains("to stdout");
  }

  @Example
  void aLateErrorLeavesNoFile() {
    String select = "select 1 / (20000 - n) from generate_series(1, 20000) n";
    assertThat(shop.failure(query(select), "write: {path: late.csv}")).contains("division by zero");
    assertThat(shop.project().path("late.csv")).doesNotExist();
  }

  private static void assertSameOnBothPaths(String select, String separator) {
    String write = "write: {path: %s, separator: " + Json.write(separator) + "}";
    shop.run(
        query(select),
        write.formatted("copied.csv"),
        query(select),
        "filter: {condition: '{{ true }}'}",
        write.formatted("plain.csv"));
    assertThat(shop.project().text("copied.csv")).isEqualTo(shop.project().text("plain.csv"));
  }
}
