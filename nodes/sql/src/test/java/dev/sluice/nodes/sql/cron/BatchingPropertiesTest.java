package dev.sluice.nodes.sql.cron;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.FlowException;
import dev.sluice.nodes.sql.Backend;
import dev.sluice.nodes.sql.Shop;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever the select and the data, a batch gives what one query for each parent gives. */
class BatchingPropertiesTest {
  private static final long SEED = Long.getLong("seed", 20270102);
  private static final int TRIES = Integer.getInteger("tries", 46);

  /** A column that parents and children share, with values that databases like to confuse. */
  private record Key(
      String name, char letter, String postgres, String mariaDb, List<String> values) {}

  private static final List<String> WORDS =
      List.of("'a'", "'A'", "'a '", "'ä'", "''", "'NULL'", "'x,\"{y}\"'", "'it''s'", "'b'");

  private static final List<Key> KEYS =
      List.of(
          new Key("whole", 'i', "integer", "integer", List.of("-1", "0", "1", "2", "3", "4")),
          new Key(
              "big",
              'l',
              "bigint",
              "bigint",
              List.of("1", "2", "9007199254740993", "9007199254740992")),
          new Key("word", 's', "varchar(9)", "varchar(9)", WORDS),
          new Key("padded", 's', "char(9)", "char(9) collate utf8mb4_bin", WORDS),
          new Key(
              "uid",
              's',
              "uuid",
              "varchar(36)",
              List.of(
                  "'00000000-0000-0000-0000-000000000001'",
                  "'a0000000-0000-0000-0000-00000000000b'")),
          new Key("amount", 'r', "numeric(9,2)", "decimal(9,2)", List.of("1", "1.5", "-0.01")),
          new Key("ratio", 'f', "float8", "double", List.of("0.1", "1e30", "-2")),
          new Key("flag", 'b', "boolean", "boolean", List.of("true", "false")),
          new Key("due", 'd', "date", "date", List.of("'2027-01-01'", "'1000-02-03'")),
          new Key(
              "seen",
              't',
              "timestamp",
              "datetime(6)",
              List.of("'2027-01-01 10:00:00.000001'", "'2027-01-01 10:00:00'")),
          new Key("bits", 'x', "bytea", "varbinary(4)", List.of("'ab'", "'AB'", "''")));

  /** Each selects an integer first. WHERE stands for the condition on the keys. */
  private static final List<String> SHAPES =
      List.of(
          "select id, word from child where WHERE order by id",
          "select child.* from child where WHERE order by id desc",
          "select id, whole from child where WHERE order by whole desc, id limit 3",
          "select id from child where WHERE order by id limit 2 offset 1",
          "select distinct whole from child where WHERE order by 1",
          "select count(*), max(amount), min(seen) from child where WHERE",
          "select whole, count(*) from child where WHERE group by whole having count(*) > 1 order by 1",
          "select id from child where WHERE union select whole from child where WHERE order by 1 desc",
          "select id, 'a' from child where WHERE union all select -id, 'b' from child where WHERE order by 1",
          "(select id from child where WHERE order by id desc limit 2)",
          "select id, id, row_number() over (order by id desc) from child where WHERE order by 1",
          "with c as (select id from child where WHERE) select id, (select count(*) from c) from c order by id",
          "select c.id, p.word from child c join parent p on p.id = c.whole where c.id in (select id from child where WHERE) order by c.id",
          "select id, @1:LETTER@ from child where WHERE order by id",
          "select count(*), count(@1:LETTER@) from child where WHERE",
          "select id from child where (WHERE) and id > @100:i@ order by id -- the end",
          "select id from child where WHERE order by id desc limit 18446744 offset 1",
          "select id, amount / 7, ratio / 3, round(amount, 1) * ratio, concat(word, padded) from child where WHERE order by id desc",
          "select id, k from (select id, @1:LETTER@ as k from child where WHERE) d order by id desc",
          "select c.id, p.id from child c left join (select id, whole as n from parent) p on p.n = c.id where c.id in (select id from child where WHERE) order by 1 desc, 2",
          "select id from child where WHERE order by flag",
          "select id from child where id < 3 order by id desc",
          "select id from child where WHERE order by id for update");

  @TempDir Path home;

  private final Random random = new Random(SEED);

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void batchesEqualSingleQueries(Backend backend) {
    try (Shop shop = backend.open(home)) {
      fill(shop, backend, "parent", 37);
      fill(shop, backend, "child", 45);
      long lines = 0;
      for (int i = 0; i < TRIES; i++) {
        String config = config(SHAPES.get(i % SHAPES.size()));
        String single = extract(shop, config, 1);
        int batch = pick(List.of(2, 7, 1024));
        assertThat(extract(shop, config, batch))
            .as("seed %s, batch %s:%n%s", SEED, batch, config)
            .isEqualTo(single);
        lines += single.lines().count();
      }
      assertThat(lines).as("children were found").isGreaterThan(TRIES * 37L * 2);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void oneStatementServesABatch(Backend backend) {
    try (Shop shop = backend.open(home)) {
      fill(shop, backend, "parent", 8);
      String config =
          """
          select.0=select id from parent
          select.1=select 'started', %s from parent where id = @1:i@
          dependencies.1=0:1
          """
              .formatted(backend == Backend.POSTGRESQL ? "statement_timestamp()" : "now(6)");
      assertThat(
              extract(shop, config, 4)
                  .lines()
                  .filter(line -> line.startsWith("started"))
                  .distinct())
          .hasSize(2);
    }
  }

  /** A union passes each value through a column of a common type. */
  @Test
  void mariaDbsTypesAndExpressionsKeepTheirValues() {
    try (Shop shop = Backend.MARIADB.open(home)) {
      shop.server()
          .execute(
              """
              set sql_mode = '';
              create table t (id integer primary key, huge bigint unsigned, padded int(5) zerofill,
                bits bit(9), single float, fixed double(7,2), size enum('s', 'm'), tags set('a', 'b'),
                made year, span time(3), day date, stamp timestamp(6) null, doc json, body text,
                scan blob, uid uuid, old char(3) charset latin1, tiny tinyint(1));
              insert into t values
                (1, 18446744073709551615, 7, 257, 1.2345678, 1.25, 'm', 'a,b', 2027, '-800:01:02.5',
                  '2026-04-00', '2026-01-02 03:04:05.678901', '{"a": 1.50}', repeat('ä ', 9000),
                  x'00ff', uuid(), 'é', 5),
                (2, 0, 0, 0, -1e30, 0.07, 'none', '', 0, 0, '0000-00-00', 0, 'null', '', '', null, '', 0);
              insert into t (id) values (3)\
              """);
      String columns =
          """
          *; huge; padded; bits; single; fixed; size; tags; made; span; day; stamp; doc; body; scan; uid; old; \
          tiny; null; ''; 'a '; fixed / 3; fixed * 1.111; single * 3; huge / 7; -tiny; huge + 0e0; bits + 0; \
          size + 0; avg(id / 3); std(fixed); sum(single); group_concat(body, body); count(*); \
          round(single, 2); concat(padded); concat(single / 7); upper(body); hex(scan); \
          date_format(stamp, '%W %M %f'); stamp + interval 1 day; last_day(day); sec_to_time(id / 7); \
          unix_timestamp(stamp); json_object('a', doc, 'b', body); if(id = 1, day, id); \
          coalesce(made, size); cast(single as float); format(huge, 9); id div 0; 1 / 3 * id\
          """;
      StringBuilder config =
          new StringBuilder("encode_blob=true\nselect.0=select id from t order by id\n");
      int number = 0;
      for (String column : columns.split("; ", 0)) {
        config.append(
            "select.%1$s=select %2$s from t where id = @1:i@\ndependencies.%1$s=0:1\n"
                .formatted(++number, column));
      }
      List<String> single = extract(shop, config.toString(), 1).lines().toList();
      assertThat(single).hasSize(3 * (number + 1));
      assertThat(extract(shop, config.toString(), 2).lines()).containsExactlyElementsOf(single);
    }
  }

  private void fill(Shop shop, Backend backend, String table, int rows) {
    StringJoiner columns = new StringJoiner(", ", "(id integer primary key, ", ")");
    for (Key key : KEYS) {
      columns.add(
          key.name() + " " + (backend == Backend.POSTGRESQL ? key.postgres() : key.mariaDb()));
    }
    StringJoiner values = new StringJoiner(", ");
    for (int id = 1; id <= rows; id++) {
      StringJoiner row = new StringJoiner(", ", "(" + id + ", ", ")");
      KEYS.forEach(key -> row.add(random.nextInt(7) == 0 ? "null" : pick(key.values())));
      values.add(row.toString());
    }
    shop.server().execute("create table " + table + " " + columns);
    shop.server().execute("insert into " + table + " values " + values);
  }

  private String config(String shape) {
    List<Key> keys = new ArrayList<>(KEYS);
    Collections.shuffle(keys, random);
    StringJoiner condition = new StringJoiner(pick(List.of(" and ", " or ")));
    StringJoiner dependencies = new StringJoiner(",");
    int count = 1 + random.nextInt(2);
    for (int i = 0; i < count; i++) {
      Key key = keys.get(i);
      String test =
          pick(List.of("C = P", "C = P", "P = C", "C >= P", "C in (P, P)", "(P is null or C = P)"));
      condition.add(
          test.replace("C", key.name()).replace("P", "@%s:%s@".formatted(i + 1, key.letter())));
      dependencies.add("0:" + (KEYS.indexOf(key) + 2));
    }
    String child =
        shape.replace("WHERE", condition.toString()).replace("LETTER", "" + keys.get(0).letter());
    return """
        MSG_CALL_LEAST=100
        select.0=select * from parent order by id
        select.1=%s
        dependencies.1=%s
        limit.1=%s
        empty.1=%s
        select.2=select 'C', id from parent where whole = @1:l@ and id <> @2:i@ order by id desc
        dependencies.2=1:1,0:1
        limit.2=2
        """
        .formatted(child, dependencies, pick(List.of(0, 0, 1, 4)), pick(List.of("", "none")));
  }

  private static String extract(Shop shop, String config, int batch) {
    TestProject project = Cron.configure(shop, config).flow("main", Cron.step("batch: " + batch));
    try {
      return (String) project.runFlow("main", Map.of("MSG_CALL_LEAST", 9L), null);
    } catch (FlowException e) {
      throw new AssertionError("seed %s, batch %s:%n%s".formatted(SEED, batch, config), e);
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
