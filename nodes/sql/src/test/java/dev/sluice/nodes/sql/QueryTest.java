package dev.sluice.nodes.sql;

import static dev.sluice.nodes.sql.Shop.query;
import static dev.sluice.nodes.sql.Shop.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QueryTest {
  private static final String FRUIT =
      sql(
          """
          create table fruit (id integer, name varchar(20), picked date);
          insert into fruit values (1, 'fig', '2027-05-01'), (2, 'it''s; ?', '2027-06-01'),
            (3, null, null)\
          """);

  @TempDir Path home;

  @ParameterizedTest
  @EnumSource
  void bindsValuesAndLists(Backend backend) {
    try (Shop shop = backend.open(home)) {
      shop.run(FRUIT);
      String payload = "{'text': '2', 'day': '2027-05-15', 'ids': [1, 3], 'none': []}";
      Map<String, String> expected =
          Map.of(
              "id = {{ message.text }}", "[{'id':2}]",
              "picked < {{ message.day }}", "[{'id':1}]",
              "name = {{ \"it's; ?\" }} -- {{ not this", "[{'id':2}]",
              "id in ({{ message.ids }})", "[{'id':1},{'id':3}]",
              "id not in {{ message.ids }}", "[{'id':2}]",
              "name in ({{ message.none }})", "[]",
              "picked not in ({{ message.none }})", "[{'id':1},{'id':2},{'id':3}]",
              "(id, name) in ({{ [[1, 'fig'], [2, 'fig']] }})", "[{'id':1}]",
              "{{ message.absent }} is null and {{ message.text }} is not null and id = 1",
                  "[{'id':1}]",
              "{{ IDENTIFIER('name') }} is null", "[{'id':3}]");
      expected.forEach(
          (condition, rows) ->
              assertThat(
                      shop.runOn(
                          payload,
                          query("select id from fruit where " + condition + "\norder by 1")))
                  .as(condition)
                  .isEqualTo(rows));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "SQLITE"})
  void takesAListLongerThanAStatementsParameters(Backend backend) {
    try (Shop shop = backend.open(home)) {
      List<Long> ids = LongStream.range(2, 70_000).boxed().toList();
      shop.run(FRUIT);
      assertThat(
              shop.runOn(
                  Json.write(ids),
                  query("select count(*) as n from fruit where id in ({{ message.$ }})")))
          .isEqualTo("[{'n':2}]");
    }
  }

  @ParameterizedTest
  @EnumSource
  void keepsItsPlaceAmongTheRunsStatements(Backend backend) {
    try (Shop shop = backend.open(home)) {
      String result =
          shop.run(
              FRUIT,
              query("select id from fruit order by id"),
              "for-each: {steps: [{%s}]}"
                  .formatted(sql("insert into fruit (id) values ({{ message.id }} + 10)")),
              query("select count(*) as n from fruit"));
      assertThat(result).isEqualTo("[{'n':6}]");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "SQLITE", "DUCKDB"})
  void mayWrite(Backend backend) {
    try (Shop shop = backend.open(home)) {
      assertThat(shop.run(FRUIT, query("insert into fruit (id) values (4), (5) returning id")))
          .isEqualTo("[{'id':4},{'id':5}]");
      assertThat(shop.run(query("select count(*) as n from fruit"))).isEqualTo("[{'n':5}]");
    }
  }

  @ParameterizedTest
  @EnumSource
  void namesWhatIsWrong(Backend backend) {
    try (Shop shop = backend.open(home)) {
      assertThat(shop.failure(query("select * from nowhere where 1 = {{ CONCAT('sec', 'ret') }}")))
          .contains("connection \"db\"", "nowhere")
          .doesNotContain("secret", "\n");
      assertThat(shop.failure(query("select 1 as a, 2 as a"))).contains("two columns named \"a\"");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "SQLITE"})
  void namesANonBreakingSpace(Backend backend) {
    try (Shop shop = backend.open(home)) {
      assertThat(shop.failure(FRUIT, query("select id\n\u00a0\u00a0from fruit")))
          .contains("Line 2", "non-breaking space", "U+00A0");
    }
  }

  @ParameterizedTest
  @EnumSource
  void findsATableByTheNameThatWroteIt(Backend backend) {
    try (Shop shop = backend.open(home)) {
      shop.runOn("{'a.b': 1}", "write-table: {connection: db, table: Prices}");
      assertThat(shop.run(query("select {{ IDENTIFIER('a.b') }} from {{ IDENTIFIER('Prices') }}")))
          .isEqualTo("[{'a.b':1}]");
      assertThat(shop.failure(query("select * from {{ IDENTIFIER('Prices where 1 = 1') }}")))
          .contains("Prices where 1 = 1");
    }
  }

  @Test
  void runsEvenIfNobodyReadsIt() {
    try (Shop shop = Backend.POSTGRESQL.open(home)) {
      shop.run(
          sql("create sequence counter"),
          query("select nextval('counter') from generate_series(1, 3000)"),
          "sql: {connection: temp, sql: select 1}");
      assertThat(shop.server().one("select last_value from counter")).isEqualTo("3000");
    }
  }

  @Test
  void speaksPostgres() {
    try (Shop shop = Backend.POSTGRESQL.open(home)) {
      String select =
          """
          select '{"a": 1}'::jsonb ? {{ 'a' }} as has, '{{1,2},{3,4}}'::int[] as grid,
            concat({{ 'x' }}, {{ null }}, {{ 1 }}) as joined, 2 = any({{ [1, 2] }}) as found,
            date '2027-01-01' + {{ 1 }} as day, position({{ 'b' }} in {{ 'abc' }}) as place\
          """;
      assertThat(shop.run(query(select)))
          .isEqualTo(
              "[{'has':true,'grid':'{{1,2},{3,4}}','joined':'x1','found':true,"
                  + "'day':'2027-01-02','place':2}]");
    }
  }

  @Test
  void takesTheRowsOfAQueryAsAList() {
    try (Shop shop = Backend.SQLITE.open(home)) {
      assertThat(
              shop.run(
                  FRUIT,
                  query("select id from fruit where id < 3"),
                  query("select id from fruit where id not in ({{ message.$ }})")))
          .isEqualTo("[{'id':3}]");
    }
  }

  @Test
  void refusesParametersThatHaveNoValue() {
    try (Shop shop = Backend.SQLITE.open(home)) {
      assertThat(shop.failure(query("select :name"))).contains("{{ param.name }}");
      assertThat(shop.failure(query("select 1 where 1 = ?"))).contains("{{ param.name }}");
      assertThat(shop.failure(query("select '%{{ param.name }}%'")))
          .contains("main.yaml:2", "Remove the quotes");
      assertThat(shop.failure(query("select 1; select 2"))).contains("one statement");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void leavesTheConnectionUsableWhenItsReaderFails(Backend backend) {
    try (Shop shop = backend.open(home)) {
      String endless =
          backend == Backend.MARIADB
              ? "select seq as n from seq_1_to_1000000000"
              : "select generate_series(1, 1000000000) as n";
      String block =
          """
          block:
            steps:
              - %s
              - for-each: {steps: [{assert: {condition: "{{ LESSTHAN(message.n, 3000) }}"}}]}
            onError: [{%s}]\
          """
              .formatted(query(endless), query("select count(*) as n from fruit"));
      assertThat(shop.run(FRUIT, block)).isEqualTo("[{'n':3}]");
    }
  }
}
