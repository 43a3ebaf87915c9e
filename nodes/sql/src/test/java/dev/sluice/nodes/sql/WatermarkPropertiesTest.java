package dev.sluice.nodes.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.value.Times;
import dev.sluice.engine.project.Project;
import dev.sluice.testing.flows.TestProject;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever is inserted between copies, late, tied or twice, and whichever copies fail half-way, the
 * target ends up with each row once. {@code -Dseed=N} tries other histories.
 */
class WatermarkPropertiesTest {

  private static final int ROUNDS = 12;

  /** In ticks. The overlaps below are as long. */
  private static final int LATENESS = 20;

  /** Midnight comes after a few rounds. */
  private static final LocalDateTime ORIGIN = LocalDateTime.parse("2020-03-09T23:59:45");

  /** A type of column, and how it spells the value that lies so many ticks after the first. */
  record Kind(String type, String overlap, BiFunction<Integer, Random, String> literal) {
    @Override
    public String toString() {
      return type;
    }
  }

  private static LocalDateTime time(int tick) {
    return ORIGIN.plusNanos(tick * 249_999_000L);
  }

  private static Kind times(String type, BiFunction<LocalDateTime, Random, String> spelling) {
    return new Kind(type, "5s", (tick, random) -> "'" + spelling.apply(time(tick), random) + "'");
  }

  private static String zoned(LocalDateTime time, Random random) {
    ZoneOffset offset = ZoneOffset.ofHours(random.nextInt(-12, 15));
    return Times.text(time.atOffset(ZoneOffset.UTC).withOffsetSameInstant(offset), 'T');
  }

  static Stream<Arguments> columns() {
    Kind integer = new Kind("bigint", "20", (tick, random) -> "" + ((1L << 62) + tick));
    Kind decimal =
        new Kind(
            "decimal(9,2)", "0.2", (tick, random) -> BigDecimal.valueOf(tick - 50, 2).toString());
    Kind real = new Kind("double precision", "2.01", (tick, random) -> "" + tick * 0.1);
    Kind date =
        new Kind("date", "20d", (tick, random) -> "'" + ORIGIN.toLocalDate().plusDays(tick) + "'");
    BiFunction<LocalDateTime, Random, String> plain = (time, random) -> Times.text(time, ' ');
    Stream<Arguments> common =
        Stream.of(Backend.POSTGRESQL, Backend.MARIADB, Backend.SQLITE)
            .flatMap(
                backend ->
                    Stream.of(integer, decimal, real, date).map(kind -> arguments(backend, kind)));
    return Stream.concat(
        common,
        Stream.of(
            arguments(Backend.POSTGRESQL, times("timestamp", plain)),
            arguments(Backend.POSTGRESQL, times("timestamptz", WatermarkPropertiesTest::zoned)),
            arguments(Backend.MARIADB, times("datetime(6)", plain)),
            arguments(Backend.MARIADB, times("timestamp(6)", plain)),
            arguments(Backend.SQLITE, times("datetime", plain)),
            arguments(
                Backend.SQLITE,
                times(
                    "text",
                    (time, random) ->
                        random.nextBoolean() ? time.toString() : Times.text(time, ' '))),
            arguments(Backend.SQLITE, times("varchar(40)", WatermarkPropertiesTest::zoned))));
  }

  @ParameterizedTest
  @MethodSource("columns")
  void eachRowArrivesOnce(Backend backend, Kind kind, @TempDir Path home) throws SQLException {
    Random random = new Random(Long.getLong("seed", 1) + (backend + kind.type()).hashCode());
    try (Shop shop = backend.open(home);
        Connection source =
            shop.server() == null ? sqlite(home, "shop.db") : shop.server().connect();
        Connection target = sqlite(home, "copy.db")) {
      execute(source, "create table t (id int, mark " + kind.type() + ")");
      execute(source, "create index t_mark on t (mark)");
      execute(target, "create table copy (id int)");
      execute(target, "create table poison (id int)");
      execute(
          target,
          "create trigger refuse before insert on copy when new.id in (select id from poison) begin select raise(abort, 'poison'); end");
      TestProject files = shop.project().connection("copy", "{url: 'jdbc:sqlite:copy.db'}");
      History history = new History(kind, random);
      try (Project project = files.open()) {
        writeFlows(files, kind, random);
        for (int round = 0; round < ROUNDS; round++) {
          execute(source, history.insertSome());
          boolean poisoned = round < ROUNDS - 1 && random.nextInt(3) == 0;
          execute(
              target,
              poisoned
                  ? "insert into poison values (" + history.recentId() + ")"
                  : "delete from poison");
          FlowException error = copy(project, files, random.nextInt(3) == 0 ? "whole" : "paged");
          if (poisoned) {
            assertThat(error).hasMessageContaining("poison");
          } else {
            assertThat(error).isNull();
            assertThat(ids(target)).as("after round %d", round).isEqualTo(history.ids);
          }
        }
      }
    }
  }

  /** The two files name one flow, so they share its position. */
  private static void writeFlows(TestProject files, Kind kind, Random random) {
    String flow =
        """
        name: copy
        steps:
          - query: {connection: db, sql: select * from t, watermark: {column: mark, overlap: %s%s}}
          - map: {columns: {id: "{{ item.id }}"}}
          - write-table: {connection: copy, table: copy}
        """;
    files.put("whole.yaml", flow.formatted(kind.overlap(), ""));
    files.put(
        "paged.yaml", flow.formatted(kind.overlap(), ", commitEvery: " + random.nextInt(1, 6)));
  }

  private static FlowException copy(Project project, TestProject files, String flow) {
    return project
        .start(project.load(files.path(flow + ".yaml")), Map.of(), new Message())
        .outcome()
        .join()
        .error();
  }

  private static final class History {
    final List<Integer> ids = new ArrayList<>();
    private final Kind kind;
    private final Random random;
    private int highest = LATENESS;
    private int firstOfRound;

    History(Kind kind, Random random) {
      this.kind = kind;
      this.random = random;
    }

    String insertSome() {
      firstOfRound = ids.size();
      StringJoiner rows = new StringJoiner(", ", "insert into t values ", "");
      for (int left = random.nextInt(1, 12); left > 0; left--) {
        int id = ids.size();
        String row = "(" + id + ", " + kind.literal().apply(nextTick(), random) + ")";
        do {
          rows.add(row);
          ids.add(id);
        } while (random.nextInt(6) == 0);
      }
      return rows.toString();
    }

    private int nextTick() {
      int tick =
          switch (random.nextInt(6)) {
            case 0 -> highest;
            case 1 -> highest - LATENESS;
            case 2 -> highest - random.nextInt(LATENESS);
            default -> highest + random.nextInt(12);
          };
      highest = Math.max(highest, tick);
      return tick;
    }

    int recentId() {
      return ids.get(random.nextInt(firstOfRound, ids.size()));
    }
  }

  private static Connection sqlite(Path home, String file) throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + home.resolve(file) + "?synchronous=off");
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static List<Integer> ids(Connection target) throws SQLException {
    List<Integer> ids = new ArrayList<>();
    try (Statement statement = target.createStatement();
        ResultSet rows = statement.executeQuery("select id from copy order by id")) {
      while (rows.next()) {
        ids.add(rows.getInt(1));
      }
    }
    return ids;
  }
}
