package dev.sluice.nodes.sql;

import static dev.sluice.nodes.sql.Shop.query;
import static dev.sluice.nodes.sql.Shop.sql;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SqlTest {
  private static final String TABLE = sql("create table t (n integer primary key)");
  private static final String ALL = query("select n from t order by n");
  private static final String THROW = "throw: {message: stop}";

  @TempDir Path home;

  private static String block(String... steps) {
    return "block: {steps: [{%s}], onError: [{log: {message: handled}}]}"
        .formatted(String.join("}, {", steps));
  }

  @ParameterizedTest
  @EnumSource
  void countsChangedRows(Backend backend) {
    try (Shop shop = backend.open(home)) {
      String script =
          """
          insert into t values ({{ [1] }}), (2), (3); -- three; rows
          create table other (n integer);
          delete from t where n = 2; select * from t;\
          """;
      assertThat(shop.run(TABLE, sql(script))).isEqualTo("{'updateCount':4}");
      assertThat(shop.run(ALL)).isEqualTo("[{'n':1},{'n':3}]");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aFailureUndoesTheRun(Backend backend) {
    try (Shop shop = backend.open(home)) {
      shop.run(TABLE);
      assertThat(shop.failure(sql("insert into t values (1);\ninsert into t values (1)")))
          .contains("connection \"db\"", "line 2 of the SQL");
      assertThat(shop.run(ALL)).isEqualTo("[]");
    }
  }

  @ParameterizedTest
  @EnumSource(names = "DUCKDB", mode = EnumSource.Mode.EXCLUDE)
  void aHandledErrorUndoesOnlyItsScope(Backend backend) {
    try (Shop shop = backend.open(home)) {
      shop.run(TABLE);
      String failing = block(sql("insert into t values (2); insert into t values (2)"));
      shop.run(
          failing,
          sql("insert into t values (1)"),
          failing,
          block(query("select * from nowhere")),
          block(sql("insert into t values (3)")));
      assertThat(shop.run(ALL)).isEqualTo("[{'n':1},{'n':3}]");
    }
  }

  @Test
  void duckDbCannotUndoAScope() {
    try (Shop shop = Backend.DUCKDB.open(home)) {
      shop.run(block(query("select cast('x' as int)")), TABLE, block(ALL, THROW));
      String first = sql("insert into t values (1)");
      assertThat(shop.failure(first, block(sql("insert into t values (2)"), THROW)))
          .contains("no savepoints");
      assertThat(shop.failure(first, block(query("select cast('x' as int)"))))
          .contains("no savepoints");
      assertThat(shop.run(ALL)).isEqualTo("[]");
    }
  }

  @Test
  void ddlOnMariaDbCommitsTheWholeRun() {
    try (Shop shop = Backend.MARIADB.open(home)) {
      shop.run(TABLE);
      shop.failure(
          sql("insert into t values (1)"),
          "write: {path: early.json}",
          block(
              sql("insert into t values (2); create table u (n int); insert into t values (3)"),
              THROW),
          sql("insert into t values (4); create temporary table v (n int)"),
          THROW);
      assertThat(shop.run(ALL)).isEqualTo("[{'n':1},{'n':2}]");
      assertThat(shop.project().path("early.json")).exists();
    }
  }

  @Test
  void callsAProcedureOnMariaDb() {
    try (Shop shop = Backend.MARIADB.open(home)) {
      shop.run(
          sql(
              """
              create procedure halve(in n int, out half decimal(5,1), inout note text)
              begin
                select 'not an OUT value' as noise;
                if n > 0 then set half = case when n > 100 then 0 else n / 2 end; end if;
                set note = concat(note, ';');
              end;
              create table after_it (n int)\
              """));
      assertThat(shop.run(sql("call halve({{ 5 }}, ?, {{ 'x' }})")))
          .isEqualTo("{'updateCount':0,'half':2.5,'note':'x;'}");
      assertThat(shop.run(query("call halve(1, @half, @note)")))
          .isEqualTo("[{'noise':'not an OUT value'}]");
    }
  }

  @Test
  void callsAProcedureOnPostgres() {
    try (Shop shop = Backend.POSTGRESQL.open(home)) {
      String script =
          """
          create procedure halve(n int, out half numeric, inout note text) language plpgsql as $$
          begin half := round(n / 2.0, 1); note := note || ';'; end $$;
          call halve({{ 5 }}, ?, {{ 'x' }})\
          """;
      assertThat(shop.run(sql(script))).isEqualTo("{'updateCount':0,'half':2.5,'note':'x;'}");
    }
  }

  @Test
  void runsMaintenanceOutsideATransaction() {
    try (Shop shop = Backend.POSTGRESQL.open(home)) {
      assertThat(shop.failure(TABLE, sql("vacuum t"))).contains("after a commit step");
      shop.run(TABLE, "commit: {}", sql("vacuum t; create index concurrently i on t (n)"));
      assertThat(shop.server().one("select to_regclass('i')")).isEqualTo("i");
    }
  }

  @Test
  void makesATriggerOnSqlite() {
    try (Shop shop = Backend.SQLITE.open(home)) {
      String script =
          """
          create trigger twice after insert on t when new.n < 10 begin
            insert into t values (case when new.n = 1 then 10 else 20 end);
            insert into t values (30);
          end;
          insert into t values (1)\
          """;
      assertThat(shop.run(TABLE, sql(script), ALL)).isEqualTo("[{'n':1},{'n':10},{'n':30}]");
    }
  }

  @Test
  void refusesTheUsersOwnTransactions() {
    try (Shop shop = Backend.SQLITE.open(home)) {
      assertThat(shop.failure(sql("begin; delete from t; commit")))
          .contains("main.yaml:2", "commit step");
    }
  }
}
