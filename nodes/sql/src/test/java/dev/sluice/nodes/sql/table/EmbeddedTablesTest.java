package dev.sluice.nodes.sql.table;

import static dev.sluice.nodes.sql.table.Target.lines;
import static dev.sluice.nodes.sql.table.Target.writeTable;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EmbeddedTablesTest extends TargetTest {
  @Test
  void sqliteKeepsADecimalsScaleAndDividesItAsAFraction() {
    use(Product.SQLITE);
    db.load("price,lat,long\n3.00,51.50735090000001,0.12345678901234567890\n0.50,1.5,1\n", "");
    assertThat(db.rows("select price / 2, typeof(lat), typeof(long) from t"))
        .containsExactly("1.5|real|text", "0.25|real|text");
    db.project.run("query: {connection: db, sql: select * from t}", "write: {path: out.csv}");
    assertThat(db.project.text("out.csv")).isEqualTo(db.project.text("in.csv"));
  }

  @Test
  void sqliteIsNotLeftToChangeAValue() {
    use(Product.SQLITE, "create table t (n numeric, code string)");
    assertThat(db.failureToLoad("n\n0.12345678901234567890\n", ""))
        .contains("in.csv:2: column \"n\"", "more digits");
    assertThat(db.failureToLoad("code\n0042\n", "")).contains("in.csv:2: column \"code\"", "TEXT");
  }

  @Test
  void sqlitesCollationDecidesWhichKeysAreEqual() {
    use(Product.SQLITE, "create table t (code text collate nocase, n int)");
    for (int filler : List.of(0, 50)) {
      db.execute("delete from t");
      db.load("code,n\na,1\nA,2\n" + lines(filler, "k#,0"), "mode: upsert, keys: code");
      assertThat(db.rows("select n from t where code = 'a'")).containsExactly("2");
    }
  }

  @Test
  void aWidenedTableKeepsItsIndexes() {
    use(Product.SQLITE);
    db.project.put("a.csv", "n\n1\n").put("b.csv", "n\nx\n");
    db.project.run(
        "read: {path: a.csv}",
        writeTable(""),
        "sql: {connection: db, sql: create index by_n on t (n)}",
        "read: {path: b.csv}",
        writeTable(""));
    assertThat(db.rows("select name from sqlite_master order by 1")).containsExactly("by_n", "t");
  }

  @Test
  void duckDbsOwnTypesLoadFromTextOrAreRejected() {
    use(
        Product.DUCKDB,
        "create sequence ids",
        "create table t (id int default nextval('ids'), mood enum('sad', 'glad'), sizes int[], doc json, huge hugeint)");
    String csv =
        "mood,sizes,doc,huge\nglad,\"[1, 2]\",{},170141183460469231731687303715884105727\nmad,,,\nsad,[x],,\n";
    assertThat(db.failureToLoad(csv, "")).contains("in.csv:3: column \"mood\": \"mad\"");
    assertThat(db.load(csv, "rejects: bad.csv")).isEqualTo(Map.of("rows", 1L, "rejected", 2L));
    assertThat(db.rows("select mood, sizes[2], doc, huge from t where id > 0"))
        .containsExactly("glad|2|{}|170141183460469231731687303715884105727");
  }

  @Test
  void aByteThatDuckDbCannotReadIsNamedByTheReader() {
    use(Product.DUCKDB);
    db.project.put(
        "in.csv",
        ("id,name\n" + lines(10 * MANY, "#,x") + "0,café\n").getBytes(StandardCharsets.ISO_8859_1));
    assertThat(db.project.failure("read: {path: in.csv}", writeTable("")))
        .contains("in.csv", "encoding");
  }
}
