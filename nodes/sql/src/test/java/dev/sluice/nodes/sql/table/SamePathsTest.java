package dev.sluice.nodes.sql.table;

import static dev.sluice.nodes.sql.table.Target.lines;
import static dev.sluice.nodes.sql.table.Target.writeTable;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Json;
import dev.sluice.testing.flows.TestProject;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/** Every fast path gives the result of the slow one. */
class SamePathsTest {
  private static final String COLUMNS =
      "id int, small smallint, big bigint, price decimal(15,5), wide %s, ratio double precision, flag boolean, note varchar(40), data %s, due date, clock time(6), seen %s";
  private static final String ONE_BY_ONE = "for-each: {steps: [{%s}]}";
  private static final String SELECT = "query: {connection: db, sql: select * from t order by id}";

  private Path folder;

  @BeforeTry
  void makeFolder() throws IOException {
    folder = Files.createTempDirectory("sluice-test");
  }

  @AfterTry
  void deleteFolder() {
    org.assertj.core.util.Files.delete(folder.toFile());
  }

  @Property(seed = "1", tries = 2, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void bulkAndPlainPathsStoreTheValuesGiven(@ForAll("rows") List<Map<String, Object>> rows) {
    for (Product product : Product.values()) {
      try (Target db = new Target(product, folder.resolve(product.name()))) {
        db.execute("create table t (" + columns(product) + ")");
        db.project.runOn(rows, ONE_BY_ONE.formatted(writeTable("")));
        List<String> plain = db.rows("select * from t order by id");
        assertThat(spelled(db.project.run(SELECT))).as("%s", product).isEqualTo(spelled(rows));

        List<List<String>> ways =
            List.of(
                List.of(writeTable("")),
                List.of(writeTable("mode: upsert, keys: id")),
                List.of("write: {path: rows.csv}", "read: {path: rows.csv}", writeTable("")));
        for (List<String> steps : ways) {
          db.execute("delete from t");
          db.project.runOn(rows, steps.toArray(String[]::new));
          assertThat(db.rows("select * from t order by id"))
              .as("%s by %s", product, steps)
              .isEqualTo(plain);
        }
      }
    }
  }

  @Property(seed = "2", tries = 3, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void textCopyStoresWhatBinaryCopyDoes(@ForAll("rows") List<Map<String, Object>> rows) {
    try (Target db = new Target(Product.POSTGRESQL, folder)) {
      db.execute("create table t (" + columns(Product.POSTGRESQL) + ", token uuid)");
      db.project.runOn(rows, writeTable(""));
      List<String> binary = db.rows("select * from t order by id");
      rows.get(0).put("token", null);
      db.project.runOn(rows, writeTable("mode: replace"));
      assertThat(db.rows("select * from t order by id")).isEqualTo(binary);
    }
  }

  @Property(seed = "3", tries = 40, shrinking = ShrinkingMode.OFF)
  void duckDbReadsAFileAsSluiceDoes(@ForAll("lastLine") String last, @ForAll boolean tableExists) {
    TestProject project = new TestProject(folder).connection("db", "{url: 'jdbc:duckdb:'}");
    project.put(
        "in.csv",
        "n,price,due,seen,flag,note,late\n"
            + lines(4200, "#,1.50,2027-03-15,2027-03-15 10:00:00,true,x,")
            + last);
    String prepare =
        tableExists
            ? "sql: {connection: db, sql: 'create table t (n int, price decimal(6,2), due date, seen timestamp, flag boolean, note text, late double)'}"
            : "log: {message: no table yet}";
    String select =
        "query: {connection: db, sql: 'select *, typeof(columns(*)) as \"type_\\0\", count(*) over () from t offset 4199'}";
    String direct =
        outcome(
            project,
            prepare,
            "read: {path: in.csv}",
            "log: {message: direct}",
            writeTable(""),
            select);
    String filtered =
        outcome(
            project,
            prepare,
            "read: {path: in.csv}",
            "filter: {condition: '{{ true }}'}",
            writeTable(""),
            select);
    assertThat(direct).isEqualTo(filtered).containsAnyOf("\"n\":", "in.csv:4202");
  }

  private static String outcome(TestProject project, String... steps) {
    try {
      return Json.write(project.run(steps));
    } catch (FlowException e) {
      return e.getMessage();
    }
  }

  /** A plain row, but for one cell. */
  @Provide
  Arbitrary<String> lastLine() {
    List<List<String>> odd =
        List.of(
            List.of(
                "-7",
                "007",
                "-0",
                "1.0",
                "1e3",
                " 7",
                "0x1F",
                "1_000",
                "99999999999999999999",
                "\"\""),
            List.of("2", "1.5", "-0.00", "1.255", "12345.00", ".5", "+1.50", "\"-1.25\""),
            List.of("2027-3-15", "2027-02-29", "0000-01-01", "infinity", "2027-03-15 00:00:00"),
            List.of(
                "2027-03-15T10:00:00.120",
                "2027-03-15 24:00:00",
                "2027-03-15 10:00:00Z",
                "2027-03-15 10:00:00.1234567"),
            List.of("false", "TRUE", "t", "2"),
            List.of("", "\"\"", "NULL", " \"x\"", "\"x\" ", "3\" long", "\"a\r\n\"\"b\"", "x,"),
            List.of("5", "0.1", "9007199254740993", "nan", "x\r"));
    Arbitrary<String> line =
        Arbitraries.integers()
            .between(0, odd.size() - 1)
            .withDistribution(RandomDistribution.uniform())
            .flatMap(
                column ->
                    Arbitraries.of(odd.get(column))
                        .map(
                            cell -> {
                              String[] cells = {
                                "0", "1.50", "2027-03-15", "2027-03-15 10:00:00", "true", "x", ""
                              };
                              cells[column] = cell;
                              return String.join(",", cells);
                            }));
    return Combinators.combine(line, Arbitraries.of("\n", "", "\n\n", "\n,,,,,,\n"))
        .as(String::concat);
  }

  private static String columns(Product product) {
    String wide = product == Product.SQLITE ? "text" : "decimal(38,10)";
    String bytes =
        switch (product) {
          case POSTGRESQL -> "bytea";
          case H2 -> "varbinary(40)";
          default -> "blob";
        };
    String columns = COLUMNS.formatted(wide, bytes, product.timestamp());
    return product == Product.DUCKDB ? columns.replace("time(6), seen", "time, seen") : columns;
  }

  /** MariaDB gives a truth value back as a number. */
  private static List<List<String>> spelled(Object rows) {
    return ((List<?>) rows)
        .stream()
            .map(
                row ->
                    ((Map<?, ?>) row)
                        .values().stream()
                            .map(
                                value ->
                                    Json.write(
                                            value instanceof Boolean flag
                                                ? (Object) (flag ? 1L : 0L)
                                                : value)
                                        .replace("\"", ""))
                            .toList())
            .toList();
  }

  @Provide
  Arbitrary<List<Map<String, Object>>> rows() {
    Arbitrary<Long> micros =
        Arbitraries.longs().between(-30_000_000_000_000_000L, 250_000_000_000_000_000L);
    Arbitrary<LocalDateTime> stamps =
        micros.map(
            count ->
                LocalDateTime.ofEpochSecond(
                    count / 1_000_000, Math.floorMod(count, 1_000_000) * 1000, ZoneOffset.UTC));
    Arbitrary<String> pieces =
        Arbitraries.of(
            "a", " ", "\t", "\n", "\r", "\\", "\\N", "\\.", "\"", "'", ",", "?", "é", "東", "🎁",
            "NULL");
    Map<String, Arbitrary<?>> cells = new LinkedHashMap<>();
    cells.put("small", Arbitraries.shorts().map(Short::longValue));
    cells.put("big", Arbitraries.longs());
    cells.put(
        "price",
        Arbitraries.longs()
            .between(-999_999_999_999_999L, 999_999_999_999_999L)
            .map(digits -> BigDecimal.valueOf(digits, 5)));
    cells.put(
        "wide",
        Arbitraries.bigIntegers()
            .between(BigInteger.TEN.pow(37).negate(), BigInteger.TEN.pow(37))
            .map(digits -> new BigDecimal(digits, 10)));
    cells.put(
        "ratio",
        Arbitraries.longs()
            .map(bits -> Double.longBitsToDouble(bits * 0x9E3779B97F4A7C15L))
            .filter(real -> Double.isFinite(real) && real != 0));
    cells.put("flag", Arbitraries.of(true, false));
    cells.put("note", pieces.list().ofMaxSize(6).map(list -> String.join("", list)));
    cells.put("data", Arbitraries.bytes().array(byte[].class).ofMaxSize(20));
    cells.put("due", stamps.map(LocalDateTime::toLocalDate));
    cells.put("clock", stamps.map(LocalDateTime::toLocalTime));
    cells.put("seen", stamps);
    List<Arbitrary<Object>> nullable =
        cells.values().stream().map(cell -> cell.asGeneric().injectNull(0.1)).toList();
    return Combinators.combine(nullable)
        .as(values -> values)
        .list()
        .ofSize(80)
        .map(rows -> numbered(List.copyOf(cells.keySet()), rows));
  }

  private static List<Map<String, Object>> numbered(List<String> names, List<List<Object>> rows) {
    List<Map<String, Object>> objects = new ArrayList<>();
    for (List<Object> values : rows) {
      Map<String, Object> object = new LinkedHashMap<>();
      object.put("id", (long) objects.size());
      for (int i = 0; i < names.size(); i++) {
        object.put(names.get(i), values.get(i));
      }
      objects.add(object);
    }
    return objects;
  }
}
