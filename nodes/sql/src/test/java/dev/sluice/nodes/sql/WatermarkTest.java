package dev.sluice.nodes.sql;

import static dev.sluice.nodes.sql.Shop.query;
import static dev.sluice.nodes.sql.Shop.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WatermarkTest {

  private static final String IDS = "map: {columns: {id: '{{ item.id }}'}}";
  private static final String COPY = "write-table: {connection: db, table: copy}";

  @TempDir Path home;

  private static String poll(String watermark) {
    return poll("select * from t", watermark);
  }

  private static String poll(String select, String watermark) {
    return "query: {connection: db, sql: "
        + Json.write(select)
        + ", watermark: {"
        + watermark
        + "}}";
  }

  private static List<Long> ids(Shop shop, String step) {
    return ids(shop.project().run(step, IDS));
  }

  private static List<Long> ids(Object rows) {
    return Values.elements(rows).stream()
        .map(row -> (Long) ((Map<?, ?>) row).get("id"))
        .sorted()
        .toList();
  }

  private Shop withTimes(Backend backend, String rows) {
    Shop shop = backend.open(home);
    String type = backend == Backend.MARIADB ? "datetime(6)" : "timestamp";
    shop.run(sql("create table t (id int, seen " + type + "); insert into t values " + rows));
    return shop;
  }

  private Shop withNumbers(Backend backend, int count) {
    Shop shop = backend.open(home);
    String rows =
        IntStream.rangeClosed(1, count)
            .mapToObj(id -> "(" + id + ")")
            .collect(Collectors.joining(","));
    shop.run(sql("create table t (id int); insert into t values " + rows));
    return shop;
  }

  @ParameterizedTest
  @EnumSource
  void aMicrosecondCountsAndTiesAndLateRowsComeOnce(Backend backend) {
    try (Shop shop = withTimes(backend, "(1, '2020-01-01 10:00:00.123456')")) {
      String poll = poll("column: SEEN");
      assertThat(ids(shop, poll)).containsExactly(1L);
      assertThat(ids(shop, poll)).isEmpty();

      shop.run(
          sql(
              "insert into t values (2, '2020-01-01 10:00:00.123457'), (3, '2020-01-01 10:00:00.123456'), (4, '2020-01-01 09:59:01'), (5, '2020-01-01 09:58:00')"));
      assertThat(ids(shop, poll)).containsExactly(2L, 3L, 4L);
      assertThat(ids(shop, poll)).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aTransactionThatCommitsAfterALaterOneIsNotLost(Backend backend) throws SQLException {
    try (Shop shop = withNumbers(backend, 1);
        Connection slow = shop.server().connect();
        Statement insert = slow.createStatement()) {
      slow.setAutoCommit(false);
      insert.execute("insert into t values (2)");
      shop.server().execute("insert into t values (3)");
      assertThat(ids(shop, poll("column: id"))).containsExactly(1L, 3L);

      slow.commit();
      assertThat(ids(shop, poll("column: id"))).containsExactly(2L);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aNullIsAnErrorAlsoAfterTheFirstRun(Backend backend) {
    try (Shop shop = withTimes(backend, "(1, '2020-01-01 10:00:00')")) {
      shop.run(poll("column: seen"));
      shop.run(sql("insert into t values (2, null)"));

      assertThat(shop.failure(poll("column: seen"))).contains("\"seen\" is NULL", "coalesce(seen");
    }
  }

  @ParameterizedTest
  @EnumSource
  void pagesCutNoTieAndAFailedCopyResumes(Backend backend) {
    try (Shop shop = withNumbers(backend, 9)) {
      shop.run(sql("insert into t values (2), (2); create table copy (id int check (id <> 6))"));
      String poll = poll("column: id, commitEvery: 2");

      assertThat(shop.failure(poll, COPY)).contains("row 8");
      assertThat(ids(shop, query("select * from copy"))).containsExactly(1L, 2L, 2L, 2L, 3L, 4L);

      shop.run(sql("delete from t where id = 6"));
      assertThat(shop.run(poll, COPY)).isEqualTo("{'rows':4}");
      assertThat(shop.run(poll, COPY)).isEqualTo("{'rows':0}");
    }
  }

  @Test
  void theStepsAfterACopyRunOnceAndRejectsOfAllPagesAreKept() {
    try (Shop shop = withNumbers(Backend.POSTGRESQL, 9)) {
      shop.run(sql("create table copy (id int check (id % 4 <> 0))"));

      assertThat(
              shop.run(
                  poll("column: id, commitEvery: 2"),
                  "filter: {condition: '{{ GREATERTHAN(item.id, 2) }}'}",
                  "write-table: {connection: db, table: copy, rejects: bad.csv}",
                  "log: {message: copied}"))
          .isEqualTo("{'rows':5,'rejected':2}");
      assertThat(shop.project().logs()).containsOnlyOnce("copied");
      assertThat(shop.project().text("bad.csv").lines()).hasSize(3);
    }
  }

  @Test
  void keysKeepAnEditedRowFromComingAgainUntilItsColumnChanges() {
    try (Shop shop = Backend.SQLITE.open(home)) {
      shop.run(
          sql("create table t (id int, version int, note text); insert into t values (1, 1, 'a')"));
      String poll = poll("column: version, keys: id");
      shop.run(poll);

      shop.run(sql("update t set note = 'b'"));
      assertThat(ids(shop, poll)).isEmpty();
      shop.run(sql("update t set version = 2"));
      assertThat(ids(shop, poll)).containsExactly(1L);
    }
  }

  @Test
  void neitherANewColumnNorALargerOverlapNorAReloadedTableRepeatsRows() {
    try (Shop shop = withNumbers(Backend.SQLITE, 9)) {
      shop.run(poll("column: id, overlap: 2"));

      shop.run(sql("alter table t add column note text default 'x'"));
      assertThat(ids(shop, poll("column: id, overlap: 2"))).isEmpty();
      assertThat(ids(shop, poll("column: id, overlap: 100"))).isEmpty();

      shop.run(
          sql(
              "create table aside as select * from t; delete from t; insert into t values (10, 'x')"));
      assertThat(ids(shop, poll("column: id"))).containsExactly(10L);
      shop.run(sql("insert into t select * from aside"));
      assertThat(ids(shop, poll("column: id"))).isEmpty();
    }
  }

  @Test
  void aRowInTheFutureComesOnceAndHidesNoOthers() {
    try (Shop shop = withTimes(Backend.POSTGRESQL, "(1, '2020-01-01'), (2, '2999-01-01')")) {
      shop.project().freezeClock(Instant.parse("3000-01-01T00:00:00Z"));
      assertThat(ids(shop, poll("column: seen"))).containsExactly(1L, 2L);
      assertThat(shop.project().logs()).singleElement().asString().contains("future, 2999-01-01");

      shop.run(sql("insert into t values (3, '2020-01-02')"));
      assertThat(ids(shop, poll("column: seen"))).containsExactly(3L);
    }
  }

  @Test
  void aTimestampOfMariaDbIsAnInstantWhateverTheProjectsZone() {
    try (Shop shop = Backend.MARIADB.open(home)) {
      String settings = shop.project().text("sluice.yaml");
      shop.project().put("sluice.yaml", settings + "timezone: Asia/Tokyo\n");
      shop.run(
          sql(
              """
              create table t (id int, seen timestamp);
              insert into t values (1, '2020-01-01 09:00'), (2, '2020-01-01 11:00'),
                (3, now() + interval 1 hour)\
              """));
      String poll = poll("column: seen, startAfter: '2020-01-01T10:00:00Z'");
      assertThat(ids(shop, poll)).containsExactly(2L, 3L);

      shop.run(sql("insert into t values (4, now())"));
      assertThat(ids(shop, poll)).containsExactly(4L);
    }
  }

  @ParameterizedTest
  @EnumSource
  void rowsOfTheHourThatComesTwiceInAutumnAreNotLost(Backend backend) {
    try (Shop shop = withTimes(backend, "(1, '2020-10-25 02:05:00'), (2, '2020-10-25 02:50:00')")) {
      String settings = shop.project().text("sluice.yaml");
      shop.project().put("sluice.yaml", settings + "timezone: Europe/Berlin\n");
      String poll = poll("column: seen");
      assertThat(ids(shop, poll)).containsExactly(1L, 2L);

      shop.run(sql("insert into t values (3, '2020-10-25 02:10:00'), (4, '2020-10-25 03:30:00')"));

      assertThat(ids(shop, poll)).containsExactly(3L, 4L);
      assertThat(ids(shop, poll)).isEmpty();
    }
  }

  @Test
  void aLaterPollNeitherRemovesNorReplacesRejects() {
    try (Shop shop = withNumbers(Backend.SQLITE, 2)) {
      shop.run(sql("create table copy (id int check (id % 2 = 1))"));
      String poll = poll("column: id");
      String copy = "write-table: {connection: db, table: copy, rejects: bad.json}";
      shop.project().run(poll, copy);
      shop.project().run(poll, copy);
      shop.run(sql("insert into t values (4)"));

      assertThat(shop.project().failure(poll, copy)).contains("already holds rejects");
      assertThat(ids(Json.parse(shop.project().text("bad.json")))).containsExactly(2L);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theOverlapReachesAcrossTheHourThatSpringLeavesOut(Backend backend) {
    try (Shop shop = withTimes(backend, "(1, '2020-03-29 03:00:10')")) {
      String settings = shop.project().text("sluice.yaml");
      shop.project().put("sluice.yaml", settings + "timezone: Europe/Berlin\n");
      String poll = poll("column: seen");
      assertThat(ids(shop, poll)).containsExactly(1L);

      shop.run(sql("insert into t values (2, '2020-03-29 01:59:50')"));

      assertThat(ids(shop, poll)).containsExactly(2L);
    }
  }

  @Test
  void theTimeOfDayIsRefusedAlsoAsTextAndTheDayIsNot() {
    try (Shop shop = withNumbers(Backend.SQLITE, 1)) {
      String select = "select * from t where id < {{ FORMATDATE(NOW(), 'timestamp', '%s') }}";
      assertThat(shop.project().failure(poll(select.formatted("yyyy-MM-dd HH:mm"), "column: id")))
          .contains("all rows again");
      assertThat(ids(shop, poll(select.formatted("yyyy-MM-dd"), "column: id"))).containsExactly(1L);
    }
  }

  @Test
  void aValueThatWouldMakeEachRunTheFirstIsRefused() {
    try (Shop shop = withNumbers(Backend.SQLITE, 1)) {
      String select = "select * from t where id < {{ NOW() }}";
      assertThat(shop.project().failure(poll(select, "column: id"))).contains("all rows again");
    }
  }

  @Test
  void tenantsTablesAndDatabasesHavePositionsOfTheirOwn() {
    try (Shop shop = withNumbers(Backend.SQLITE, 4)) {
      shop.run(sql("create table u as select * from t"));
      String poll =
          "{id: new, "
              + poll(
                  "select * from {{ IDENTIFIER(message.table) }} where id % 2 = {{ message.rest }}",
                  "column: id, overlap: 0")
              + "}";

      assertThat(shop.runOn("{'table':'t','rest':0}", poll)).isEqualTo("[{'id':2},{'id':4}]");
      assertThat(shop.runOn("{'table':'t','rest':1}", poll)).isEqualTo("[{'id':1},{'id':3}]");
      assertThat(shop.runOn("{'table':'u','rest':1}", poll)).isEqualTo("[{'id':1},{'id':3}]");
      assertThat(shop.runOn("{'table':'t','rest':0}", poll)).isEqualTo("[]");

      shop.project().connection("db", "{url: 'jdbc:sqlite:other.db'}");
      shop.run(sql("create table t as select 2 as id"));
      assertThat(shop.runOn("{'table':'t','rest':0}", poll)).isEqualTo("[{'id':2}]");
    }
  }

  @Test
  void aFirstRunMayLeaveOutTheHistory() {
    try (Shop shop =
        withTimes(Backend.POSTGRESQL, "(1, '2020-01-01 10:00:00'), (2, '2020-01-01 10:00:01')")) {
      assertThat(shop.failure(poll("column: seen, startAfter: 2999-01-01"))).contains("future");
      assertThat(shop.failure(poll("column: seen, startAfter: 5"))).contains("does not fit");

      String poll = poll("column: seen, startAfter: '2020-01-01T11:00:00+01:00'");
      assertThat(ids(shop, poll)).containsExactly(2L);
      assertThat(ids(shop, poll)).isEmpty();
    }
  }

  @Test
  void editsKeepThePosition() {
    try (Shop shop = withNumbers(Backend.SQLITE, 2)) {
      shop.run(poll("column: id"));
      assertThat(shop.run("log: {message: new step}", poll("select *\n  from t", "column: id")))
          .isEqualTo("[]");

      shop.run("{id: new, " + poll("column: id") + "}");
      assertThat(shop.run("{id: new, " + poll("select id from t where id > 0", "column: id") + "}"))
          .isEqualTo("[]");
    }
  }

  @Test
  void mistakesAreNamed() {
    try (Shop shop = withTimes(Backend.POSTGRESQL, "(1, '2020-01-01')")) {
      String paged = poll("column: id, commitEvery: 5");

      assertThat(shop.failure(poll("column: sen"))).contains("no column \"sen\"", "\"seen\"");
      assertThat(shop.failure(poll("column: id, keys: [key]"))).contains("no column \"key\"");
      assertThat(shop.failure(poll("column: id, overlap: 5m"))).contains("holds numbers");
      assertThat(shop.failure(poll("column: seen, overlap: 5"))).contains("holds times");
      assertThat(shop.failure(poll("column: seen, overlap: soon"))).contains("such as 5m");
      assertThat(shop.failure(poll("select 'a' as id", "column: id"))).contains("has text", "cast");
      assertThat(shop.failure(poll("select 'infinity'::date as id", "column: id")))
          .contains("infinity");
      assertThat(shop.failure(poll("delete from t returning id", "column: id")))
          .contains("changes nothing");
      assertThat(shop.failure(poll("column: id"), poll("column: id")))
          .contains("main.yaml:3", "Give the new one an id");
      assertThat(shop.failure(paged)).contains("main.yaml:2", "none follows");
      assertThat(shop.failure(paged, "write: {path: a.csv}")).contains("they meet write");
      assertThat(shop.failure(paged, "write-table: {connection: db, table: c, mode: replace}"))
          .contains("mode: replace could not keep the old ones");
      assertThat(shop.failure(paged, "write-table: {connection: temp, table: c}"))
          .contains("cannot resume");
    }
  }

  @Test
  void sqliteValuesThatNoRangeWouldFindAreErrors() {
    try (Shop shop = withTimes(Backend.SQLITE, "(1, '2020-01-01 10:00:00')")) {
      shop.run(poll("column: seen"));

      shop.run(sql("insert into t values (2, 1700000000)"));
      assertThat(shop.failure(poll("column: seen"))).contains("both numbers and times");
      shop.run(sql("update t set seen = 'today' where id = 2"));
      assertThat(shop.failure(poll("column: seen"))).contains("\"today\"");
    }
  }
}
