package dev.sluice.nodes.sql.table;

import static dev.sluice.nodes.sql.table.Target.lines;
import static dev.sluice.nodes.sql.table.Target.writeTable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.value.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JudgingTest extends TargetTest {
  @OnEveryProduct
  void onlyNumbersThatComeBackAreNumbers(Product product) {
    use(product);
    String huge = "9".repeat(70);
    db.load("qty,price,zip,plus,exp,huge\n12,0.50,0042,+15,9E2," + huge + "\n9,12,7,1,1,1\n", "");
    assertThat(db.rows("select zip, plus, exp, huge from t where qty > 10 and price < 2"))
        .containsExactly("0042|+15|9E2|" + huge);
    assertThat(db.one("select count(*) from t where price / 8 = 1.5")).isEqualTo("1");
  }

  @OnEveryProduct
  void theLastRowCountsToo(Product product) {
    use(product);
    String csv = "code,qty,price,late\n" + "5,10,1,\n".repeat(MANY) + "005,9,1.25,20\n";
    db.project.put("in.csv", csv);
    // Rows behind a filter cannot be read from their file again.
    for (String between : List.of("log: {message: direct}", "filter: {condition: '{{ true }}'}")) {
      db.execute("drop table if exists t");
      assertThat(db.project.run("read: {path: in.csv}", between, writeTable("")))
          .isEqualTo(Map.of("rows", MANY + 1L));
      assertThat(db.rows("select * from t where qty < 10 and late > 3"))
          .containsExactly("005|9|1.25|20");
      assertThat(db.one("select count(*) from t")).isEqualTo("5001");
    }
  }

  @OnEveryProduct
  void jsonValuesKeepTheirKindAndDigits(Product product) {
    use(product);
    db.project.put(
        "in.jsonl",
        """
        {"id": 73100000000000000019, "rate": 0.00000012, "zip": "12", "tags": {"b": [1], "a": null}}
        {"id": 1, "rate": 1.5, "zip": "3", "fax": 5}
        """);
    db.project.run("read: {path: in.jsonl}", writeTable(""));
    assertThat(
            db.rows(
                "select id, zip, tags, fax from t where rate < 0.00000013 and rate > 0.00000011"))
        .containsExactly("73100000000000000019|12|{\"b\":[1],\"a\":null}|NULL");
    assertThat(db.rows("select zip from t order by zip")).containsExactly("12", "3");
  }

  @OnEveryProduct
  void keysThatAreEqualOnlyAsNumbersStayApart(Product product) {
    use(product);
    db.load("version,n\n1.1,1\n1.10,2\n", "mode: upsert, keys: version");
    assertThat(db.rows("select * from t order by n")).containsExactly("1.1|1", "1.10|2");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "SQLITE", "DUCKDB"})
  void laterFilesWidenATableThatTheRunHasMade(Product product) {
    use(product);
    String header = "id,code,price,late,seen\n";
    db.project.put("in/1.csv", header + "1,5,2,,2027-03-15 10:00:00\n");
    db.project.put("in/2.csv", header + "2,007,1.25,10,never\n");
    db.project.put("in/3.csv", header + lines(MANY, "9#,1,1,1,") + "3,x,0.125,9,\n");
    db.project.run(
        "for-each: {files: in/*.csv, steps: [{read: {}}, {" + writeTable("keys: id") + "}]}");
    assertThat(db.rows("select id, code, seen from t where id < 9 order by price"))
        .containsExactly("3|x|NULL", "2|007|never", "1|5|2027-03-15 10:00:00");
    assertThat(db.one("select count(*) from t where price = 0.125 or price = 1.25")).isEqualTo("2");
    assertThat(db.rows("select id from t where late > 5 order by late")).containsExactly("3", "2");
    assertThat(db.failureToLoad("id\n1\n", "")).contains("in.csv:2: ");
    assertThat(db.failureToLoad("id,late\n7,x\n", "")).contains("\"x\" is not a number");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "SQLITE"})
  void aWideningThatWasUndoneIsMadeAgain(Product product) {
    use(product);
    db.project.runOn(
        Json.parse("[{\"n\": 1}, {\"n\": \"bad\"}, {\"n\": \"good\"}]"),
        """
        for-each:
          steps:
            - session: {operation: put, fields: [n]}
            - write-table: {connection: db, table: t}
            - assert: {condition: '{{ NOT(EQUALTO(session.n, "bad")) }}'}
          onError: [{log: {message: undone}}]""");
    assertThat(db.rows("select n from t order by n")).containsExactly("1", "good");
  }

  @Test
  void whereTablesCannotBeWidenedTheErrorSaysWhy() {
    use(Product.MARIADB);
    assertThatThrownBy(
            () ->
                db.project.runOn(
                    Json.parse("[{\"n\": 1}, {\"n\": 1.5}]"),
                    "for-each: {steps: [{" + writeTable("") + "}]}"))
        .hasMessageContainingAll("1.5 is not a whole number", "earlier rows of this run");
    assertThat(db.rows("select * from t")).isEmpty();
  }
}
