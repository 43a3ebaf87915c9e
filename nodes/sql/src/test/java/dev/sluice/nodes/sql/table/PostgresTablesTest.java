package dev.sluice.nodes.sql.table;

import static dev.sluice.nodes.sql.table.Target.lines;
import static dev.sluice.nodes.sql.table.Target.writeTable;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PostgresTablesTest extends TargetTest {
  private static final String TOKEN = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";

  @BeforeEach
  void usePostgres() {
    use(Product.POSTGRESQL);
  }

  @Test
  void textLoadsIntoTheServersOwnTypesInEveryMode() {
    db.execute(
        "create type mood as enum ('sad', 'glad')",
        "create domain amount as numeric(4,1) check (value > 0)",
        "create table t (id int, token uuid, doc jsonb, mood mood, tags text[], cost amount)");
    String header = "id,token,doc,mood,tags,cost\n";
    String row = "#," + TOKEN + ",\"{\"\"a\"\":#}\",glad,\"{x,NULL}\",1.5";
    for (int count : List.of(1, 50)) {
      for (String mode : List.of("replace", "upsert", "update")) {
        db.load(header + lines(count, row), "keys: [id, token, mood], mode: " + mode);
        assertThat(db.rows("select * from t order by id"))
            .hasSize(count)
            .startsWith("1|" + TOKEN + "|{\"a\": 1}|glad|{x,NULL}|1.5");
      }
      db.load(header + lines(count, row), "keys: [id, token, mood], mode: delete");
      assertThat(db.rows("select * from t")).isEmpty();
    }
    for (String mode : List.of("", "mode: upsert, keys: id")) {
      assertThat(db.failureToLoad("id,mood\n" + lines(50, "#,sad") + "0,mad\n", mode))
          .contains("in.csv:52: column \"mood\": ", "\"mad\"");
      assertThat(db.failureToLoad("id,cost\n" + lines(50, "#,1") + "0,-1\n", mode))
          .contains("in.csv:52: column \"cost\": ");
    }
    assertThat(db.failureToLoad("cost\n1\n1.25\n", "")).contains("in.csv:3", "rounded");
    db.project.runOn(Json.parse("{\"tags\": [\"x,\\\"y\", null, \"\"]}"), writeTable(""));
    assertThat(db.one("select tags[1], tags[2], tags[3] from t")).isEqualTo("x,\"y|NULL|");
  }

  @Test
  void aNulByteIsNamed() {
    assertThat(db.failureToLoad("note\nfine\na\0b\n", ""))
        .contains("in.csv:3: column \"note\": ", "NUL byte (0x00)");
  }

  @Test
  void longNamesMatchAsTheServerCutsThem() {
    String start = "é".repeat(32);
    assertThat(db.failureToLoad(start + "a," + start + "b\n1,2\n", ""))
        .contains(start + "a", start + "b");
    db.load(start + "a\n1\n", "");
    db.load(start + "a\n2\n", "");
    assertThat(db.rows("select * from t")).containsExactly("1", "2");
    assertThat(db.failureToLoad(start + "a," + start + "b\n1,2\n", ""))
        .contains(start + "a", start + "b");
  }

  @Test
  void aCopyKeepsTypesAndExtremes() {
    db.execute(
        "create type mood as enum ('sad')",
        "create table source (n numeric, p numeric(7,2), f float8, r real, tags text[], mood mood, d date, at timestamptz(3), clock time(2), code char(3))",
        """
        insert into source values
          ('NaN', 1.5, 'Infinity', 0.1, array['x,y', null, ''], 'sad', 'infinity', '-infinity', '24:00:00', 'a'),
          (-0.00001230, 0, '-0', 'NaN', '{}', null, '0044-03-15 BC', '12027-05-01 01:02:03.4+13', '00:00:00', ''),
          ('-Infinity', null, 1e308, 1e-40, null, null, '2027-05-01', '0001-01-01 00:00:00+00 BC', null, null)""");
    String types =
        "select format_type(atttypid, atttypmod) from pg_attribute where attrelid = '%s'::regclass and attnum > 0 order by attnum";
    for (String columns : List.of("n, p, f, r, d, at, clock, code", "*")) {
      db.execute("drop table if exists t");
      db.project.run(
          "query: {connection: db, sql: 'select " + columns + " from source'}", writeTable(""));
      assertThat(db.rows("select * from t"))
          .isEqualTo(db.rows("select " + columns + " from source"));
    }
    assertThat(db.rows(types.formatted("t"))).isEqualTo(db.rows(types.formatted("source")));
  }

  @Test
  void aRowMayReferToAMuchLaterOne() {
    db.execute("create table t (id int primary key, boss int references t, note text)");
    db.load("id,boss,note\n0,9000,\n" + lines(9000, "#,," + "x".repeat(1200)), "");
    assertThat(db.one("select count(*) from t")).isEqualTo("9001");
  }

  @Test
  void viewsIdentitiesAndTriggersTakeRows() {
    db.execute(
        "create table base (id int generated always as identity primary key, n int)",
        "create view t as select * from base",
        "create function refuse() returns trigger language plpgsql as $$ begin raise 'Thirteen is unlucky'; end $$",
        "create trigger unlucky after insert on base for each row when (new.n = 13) execute function refuse()");
    db.load("id,n\n" + lines(50, "#,1"), "");
    db.load("id,n\n" + lines(60, "#,2"), "mode: upsert, keys: id");
    assertThat(db.one("select count(*), sum(n) from base")).isEqualTo("60|120");
    assertThat(db.failureToLoad("id,n\n" + lines(20, "10#,#"), ""))
        .contains("in.csv:14: Thirteen is unlucky.");
  }

  @Test
  void aTableThatWasChangedInBetweenIsDescribedAnew() {
    db.execute("create table t (n int)");
    db.project.put("a.csv", "n\n1\n2\n").put("b.csv", "n\nx\ny\n");
    db.project.run(
        "read: {path: a.csv}",
        writeTable(""),
        "sql: {connection: db, sql: alter table t alter n type text}",
        "read: {path: b.csv}",
        writeTable(""));
    assertThat(db.rows("select n from t")).containsExactly("1", "2", "x", "y");
  }

  @Test
  void iterationsThatMakeOneTableAtOnceTakeTurns() {
    Object rows =
        Json.parse(lines(8, "{\"n\": #}").lines().collect(Collectors.joining(",", "[", "]")));
    db.project.runOn(
        rows, "for-each: {parallel: 4, transaction: each, steps: [{" + writeTable("") + "}]}");
    assertThat(db.one("select sum(n) from t")).isEqualTo("36");
  }
}
