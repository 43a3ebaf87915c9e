package dev.sluice.nodes.sql.table;

import static dev.sluice.nodes.sql.table.Target.lines;
import static dev.sluice.nodes.sql.table.Target.writeTable;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MariaDbTablesTest extends TargetTest {
  @BeforeEach
  void useMariaDb() {
    use(Product.MARIADB);
  }

  @Test
  void whatTheServerWouldChangeIsNamed() {
    db.execute(
        "create table t (small tinyint unsigned, mood enum('sad', 'glad'), born year, f float(5,2), latin varchar(9) character set latin1, tiny tinytext, bits bit(4))");
    Map<String, String> bad =
        Map.of(
            "small",
            "256",
            "mood",
            "1",
            "born",
            "27",
            "f",
            "1.005",
            "latin",
            "東京",
            "tiny",
            "x".repeat(256),
            "bits",
            "16");
    bad.forEach(
        (column, value) -> {
          String good = column.equals("mood") ? "sad" : "0";
          for (int before : List.of(1, 50)) {
            assertThat(db.failureToLoad(column + "\n" + lines(before, good) + value + "\n", ""))
                .contains("in.csv:" + (before + 2) + ": column \"" + column + "\": ");
          }
        });
  }

  @Test
  void aDuplicateKeyNamesItsColumns() {
    db.execute("create table t (a int, b int, unique key pair (a, b))");
    assertThat(db.failureToLoad("a,b\n" + lines(50, "#,1") + "7,1\n", ""))
        .contains("in.csv:52: columns \"a\", \"b\": Duplicate entry '7-1'");
  }

  @Test
  void withoutLocalDataRowsGoInBatches() {
    db.project.connection(
        "db",
        db.server()
            .yaml()
            .replace(
                db.server().url(),
                db.server().url()
                    + (db.server().url().contains("?") ? "&" : "?")
                    + "allowLocalInfile=false"));
    db.load("id,note\n" + lines(MANY, "#,a\\b"), "keys: id");
    db.load("id,note\n" + lines(50, "#,c"), "mode: upsert");
    assertThat(db.rows("select note, count(*) from t group by 1 order by 1"))
        .containsExactly("a\\b|4950", "c|50");
  }

  @ParameterizedTest
  @CsvSource({
    "update, text, 0",
    "upsert, text, 0",
    "upsert, tinytext, 0",
    "upsert, varchar(2000), 100",
    "update, longtext, 100"
  })
  void repeatedKeysWithoutAnIndexAreNotComparedWithEveryRow(String mode, String type, int alike) {
    int size = 1000;
    String key = "k".repeat(alike) + "#";
    db.execute("create table t (name " + type + ", note text)", "create table work (n bigint)");
    db.load("name,note\n" + lines(size, key + ",old"), "");
    db.project.put(
        "in.csv", "name,note\n" + lines(size, key + ",early") + lines(size, key + ",late"));
    String countReads =
        "sql: {connection: db, sql: \"insert into work select sum(variable_value) from information_schema.session_status where variable_name like 'handler_read%'\"}";
    db.project.run(
        countReads, "read: {path: in.csv}", writeTable("keys: name, mode: " + mode), countReads);

    assertThat(db.rows("select note, count(*) from t group by 1")).containsExactly("late|" + size);
    assertThat(Long.parseLong(db.one("select max(n) - min(n) from work"))).isLessThan(100L * size);
  }

  @ParameterizedTest
  @CsvSource({"text, K, ' '", "varchar(4000), K, ' '", "text collate utf8mb4_bin, k, ''"})
  void longKeysAreEqualOnlyWhereTheDatabaseSaysSo(String type, String letter, String padding) {
    db.execute("create table t (name " + type + ", note text)");
    String early = lines(50, "k".repeat(3000) + "#,early");
    String late = lines(50, letter.repeat(3000) + "#" + padding + ",late");
    db.load("name,note\n" + early + late, "keys: name, mode: upsert");
    assertThat(db.rows("select note, count(*) from t group by 1")).containsExactly("late|50");
  }

  @Test
  void makingATableCommitsNothing() {
    db.execute("create table audit (n int)");
    db.project.put("in.csv", "id\n" + lines(50, "#"));
    db.project.failure(
        "sql: {connection: db, sql: insert into audit values (1)}",
        "read: {path: in.csv}",
        writeTable("mode: upsert, keys: id"),
        "throw: {message: late}");
    assertThat(db.rows("select count(*) from audit union all select count(*) from t"))
        .containsExactly("0", "0");
  }

  @Test
  void columnsCannotBeAddedToATableInUse() {
    db.project.put("a.csv", "a\n1\n").put("b.csv", "a,b\n2,3\n");
    String first = "read: {path: a.csv}";
    String second = "read: {path: b.csv}";
    assertThat(db.project.failure(first, writeTable(""), second, writeTable("addColumns: true")))
        .contains("put a commit step");
    db.project.run(first, writeTable(""), "commit: {}", second, writeTable("addColumns: true"));
    assertThat(db.rows("select * from t order by a")).containsExactly("1|NULL", "2|3");
  }

  @Test
  void aTableWithoutTransactionsIsNeitherRetriedNorReplaced() {
    db.execute("create table t (id int unique) engine MyISAM");
    assertThat(db.failureToLoad("id\n" + lines(50, "#") + "7\n", ""))
        .contains("Duplicate entry '7'");
    assertThat(db.failureToLoad("id\n1\n", "mode: replace")).contains("InnoDB");
    assertThat(db.one("select count(*) from t")).isEqualTo("50");
  }

  @Test
  void aWideTableCanBeMade() {
    String header = lines(300, "c#").strip().replace('\n', ',');
    db.load(header + "\n" + lines(40, header.replace('c', 'v')), "");
    assertThat(db.one("select count(c300) from t")).isEqualTo("40");
  }

  @Test
  void valuesReachPostgresUnchangedOrAreNamed() {
    db.execute(
        "create table source (big bigint unsigned, bits bit(4), flag tinyint(1), day date, span time)",
        "insert into source values (18446744073709551615, b'1010', 5, '2026-04-00', '-100:00:00'), (0, null, 0, '2027-05-01', '10:00:00')");
    try (Target postgres = new Target(Product.POSTGRESQL, folder.resolve("other"))) {
      postgres.project.connection("maria", db.server().yaml());
      assertThat(
              postgres.project.failure(
                  "query: {connection: maria, sql: select * from source}", writeTable("")))
          .contains("row 1: column \"day\": \"2026-04-00\"");
      postgres.project.run(
          "query: {connection: maria, sql: 'select big, bits, flag from source'}", writeTable(""));
      assertThat(postgres.rows("select * from t"))
          .containsExactly("18446744073709551615|10|5", "0|NULL|0");

      String back = "write-table: {connection: maria, table: back}";
      assertThat(
              postgres.project.failure(
                  "query: {connection: db, sql: \"select 'NaN'::numeric as n\"}", back))
          .contains("column \"n\": NaN");
      db.execute("drop table back");
      postgres.project.run(
          "query: {connection: db, sql: \"select '2047-05-01 12:00+12'::timestamptz as at, 1.250 as n\"}",
          back);
      assertThat(db.one("select date_format(at, '%Y-%m-%d %H:%i'), n from back"))
          .isEqualTo("2047-05-01 00:00|1.250");
    }
    db.project.run(
        "query: {connection: db, sql: 'select source.* from source, seq_1_to_20'}", writeTable(""));
    String values =
        "select distinct concat_ws('|', big, bits + 0, flag, day, span) from %s order by 1";
    assertThat(db.rows(values.formatted("t"))).isEqualTo(db.rows(values.formatted("source")));
  }
}
