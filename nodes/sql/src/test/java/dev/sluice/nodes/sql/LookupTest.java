package dev.sluice.nodes.sql;

import static dev.sluice.nodes.sql.Shop.query;
import static dev.sluice.nodes.sql.Shop.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LookupTest {
  private static final String READ = "read: {path: in.csv}";
  private static final String PEOPLE =
      sql(
          """
          create table people (id integer, code varchar(3), born date, name varchar(9));
          insert into people values (12, 'abc', '2001-02-03', 'Ann'), (7, 'x', '2001-02-03', 'Bo'),
            (8, 'x', null, 'Cy')\
          """);

  @TempDir Path home;

  private static String lookup(String select, String options) {
    return "lookup: {connection: db, sql: " + Json.write(select) + ", " + options + "}";
  }

  @ParameterizedTest
  @EnumSource
  void matchesTextFromAFileWithTypedKeys(Backend backend) {
    try (Shop shop = backend.open(home)) {
      shop.project().put("in.csv", "who,n\n12,a\nabc,b\n,c\n99999999999,d\n7,e\n12,f\n");
      String names = "select id, name from people where name <> {{ 'Cy' }} -- all but one";
      assertThat(shop.run(PEOPLE, READ, lookup(names, "keys: {who: id}, ifMissing: drop")))
          .isEqualTo(
              "[{'who':'12','n':'a','name':'Ann'},{'who':'7','n':'e','name':'Bo'},"
                  + "{'who':'12','n':'f','name':'Ann'}]");
      assertThat(shop.failure(READ, lookup(names, "keys: {who: id}, ifMissing: fail")))
          .contains("in.csv:3", "no match for who \"abc\"");
    }
  }

  @ParameterizedTest
  @EnumSource
  void matchesSeveralKeysAndNeverCutsOne(Backend backend) {
    try (Shop shop = backend.open(home)) {
      shop.project().put("in.csv", "CODE,born\nx,2001-02-03\nabcd,2001-02-03\n");
      assertThat(
              shop.run(
                  PEOPLE,
                  READ,
                  lookup("select code, born, name from people", "keys: [code, born]")))
          .isEqualTo(
              "[{'CODE':'x','born':'2001-02-03','name':'Bo'},"
                  + "{'CODE':'abcd','born':'2001-02-03','name':null}]");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "SQLITE", "DUCKDB"})
  void followsTheColumnsCollation(Backend backend) {
    String type =
        switch (backend) {
          case POSTGRESQL -> "citext";
          case MARIADB -> "varchar(9) character set latin1 collate latin1_german1_ci";
          default -> "text collate nocase";
        };
    try (Shop shop = backend.open(home)) {
      if (backend == Backend.POSTGRESQL) {
        shop.run(sql("create extension citext"));
      }
      shop.run(sql("create table c (code " + type + ", n int); insert into c values ('Abé', 1)"));
      assertThat(
              shop.runOn(
                  "[{'code':'aBé'},{'code':'ABé'},{'code':'東京'}]",
                  lookup("select * from c", "keys: code")))
          .isEqualTo("[{'code':'aBé','n':1},{'code':'ABé','n':1},{'code':'東京','n':null}]");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "SQLITE", "DUCKDB"})
  void matchesTextOfAnyCharacters(Backend backend) {
    try (Shop shop = backend.open(home)) {
      shop.run(
          sql("create table c (code text, n int); insert into c values ('🎁, [a]', 1), ('', 2)"));
      assertThat(
              shop.runOn(
                  "[{'code':'🎁, [a]'},{'code':''},{'code':'NULL'}]",
                  lookup("select * from c", "keys: code")))
          .isEqualTo("[{'code':'🎁, [a]','n':1},{'code':'','n':2},{'code':'NULL','n':null}]");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "uuid                | 00000000-0000-0000-0000-00000000000a",
        "enum('a', 'b')      | b",
        "text collate nocase | b",
        "uhugeint            | 7"
      })
  void duckDbMatchesKeysOfItsOwnTypes(String type, String key) {
    try (Shop shop = Backend.DUCKDB.open(home)) {
      shop.run(
          sql("create table c (k %s, n int); insert into c values ('%s', 1)".formatted(type, key)));
      assertThat(shop.runOn("[{'k':'" + key + "'}]", lookup("select * from c", "keys: k")))
          .contains("'n':1");
    }
  }

  @Test
  void severalMatchesAreAnErrorUnlessWanted() {
    try (Shop shop = Backend.SQLITE.open(home)) {
      shop.project().put("in.csv", "code,n\nabc,1\nx,2\n");
      shop.run(PEOPLE);
      String ids = "select code, id from people";
      assertThat(shop.failure(READ, lookup(ids, "keys: code")))
          .contains("in.csv:3", "several matches", "ifSeveral");
      assertThat(shop.run(READ, lookup(ids, "keys: code, ifSeveral: all")))
          .contains("'id':12", "'id':7", "'id':8");
    }
  }

  @Test
  void matchesAComputedKeyOnSqlite() {
    try (Shop shop = Backend.SQLITE.open(home)) {
      shop.project().put("in.csv", "k,n\n13,1\n");
      assertThat(shop.run(PEOPLE, READ, lookup("select id + 1 as k, name from people", "keys: k")))
          .isEqualTo("[{'k':'13','n':'1','name':'Ann'}]");
    }
  }

  @Test
  void namesColumnsThatAreWrong() {
    try (Shop shop = Backend.SQLITE.open(home)) {
      shop.project().put("in.csv", "id,name\n1,x\n");
      shop.run(PEOPLE);
      assertThat(shop.failure(READ, lookup("select * from people", "keys: {id: idd}")))
          .contains("query has no column \"idd\"", "Did you mean \"id\"?");
      assertThat(shop.failure(READ, lookup("select id from people", "keys: {nam: id}")))
          .contains("rows have no column \"nam\"");
      assertThat(shop.failure(READ, lookup("select * from people", "keys: id")))
          .contains("already have a column \"name\"");
      assertThat(shop.runOn("[]", lookup("select * from people", "keys: id"))).isEqualTo("[]");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "SQLITE", "DUCKDB"})
  void streamsManyKeysFromItsOwnConnection(Backend backend) {
    try (Shop shop = backend.open(home)) {
      String digits =
          IntStream.range(0, 110).mapToObj(i -> "(" + i + ")").collect(Collectors.joining(","));
      shop.run(
          sql("create table d (n int); insert into d values " + digits),
          sql("create table t as select a.n * 110 + b.n as id, a.n as part from d a, d b"),
          query("select id as k from t order by id"),
          lookup("select id, part from t", "keys: {k: id}"),
          "write: {path: out.csv, header: false}");
      assertThat(shop.project().text("out.csv").lines())
          .containsExactlyElementsOf(
              IntStream.range(0, 12_100).mapToObj(i -> i + "," + i / 110).toList());
    }
  }

  @Test
  void asksForFewerKeysWhenTheirMatchesAreHeavy() {
    try (Shop shop = Backend.SQLITE.open(home)) {
      String numbers =
          "with recursive r(n) as (select 1 union all select n + 1 from r where n < 100)";
      String result =
          shop.run(
              query(numbers + " select n from r"),
              lookup(
                  numbers + " select n, zeroblob(1000000) as heavy from r",
                  "keys: n, ifMissing: fail"),
              "map: {columns: {n: '{{ item.n }}'}}",
              "write: {path: out.csv}");
      assertThat(result).contains("'rows':100");
    }
  }
}
