package dev.sluice.nodes.sql.table;

import static dev.sluice.nodes.sql.table.Target.lines;
import static dev.sluice.nodes.sql.table.Target.writeTable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;

class BadRowsTest extends TargetTest {
  private static final String HEADER = "id,qty,owner\n";

  private void useConstrained(Product product) {
    use(
        product,
        "create table owners (id int primary key)",
        "insert into owners values (1)",
        "create table t (id int primary key, qty int not null check (qty > 0), owner int, foreign key (owner) references owners (id))");
    if (product == Product.SQLITE) {
      db.project.connection("db", "{url: \"jdbc:sqlite:target.db?foreign_keys=on\"}");
    }
  }

  @OnEveryProduct
  void aValueThatWouldChangeIsNamed(Product product) {
    use(product, "create table t (id int, amount decimal(8,2))");
    assertThat(db.failureToLoad("id,amount\n" + lines(MANY, "#,1.50") + "0,\"12,5x\"\n", ""))
        .contains("in.csv:5002: column \"amount\": \"12,5x\" is not a number.");
    assertThat(db.failureToLoad("id,amount\n" + lines(MANY, "#,1.50") + "0,1.005\n", ""))
        .contains("in.csv:5002", "rounded");
    assertThat(db.one("select count(*) from t")).isEqualTo("0");
  }

  @OnEveryProduct
  void aRowThatTheDatabaseRefusesIsNamed(Product product) {
    useConstrained(product);
    String before = HEADER + lines(70, "#,1,1");
    String after = lines(70, "100#,1,1");
    assertThat(db.failureToLoad(before + "42,1,1\n" + after, ""))
        .contains("in.csv:72: ")
        .containsIgnoringCase("id");
    for (String mode : List.of("", "mode: upsert")) {
      assertThat(db.failureToLoad(before + "0,,1\n" + after, mode))
          .contains("in.csv:72: ")
          .containsIgnoringCase("qty");
      assertThat(db.failureToLoad(before + "0,-1,1\n" + after, mode)).contains("in.csv:72: ");
      assertThat(db.failureToLoad(before + "0,1,2\n" + after, mode)).contains("in.csv:72: ");
    }
    assertThat(db.failureToLoad(HEADER + "1,1,1\n2,0,1\n3,1,1\n", "")).contains("in.csv:3: ");
    assertThat(db.one("select count(*) from t")).isEqualTo("0");
  }

  @OnEveryProduct
  void aRefusalInALaterChunkNamesItsOwnFileAndLine(Product product) {
    use(product, "create table t (id int primary key, note varchar(2000))");
    db.project.put("in/a.csv", "id,note\n" + lines(9000, "#," + "x".repeat(1000)));
    db.project.put("in/b.csv", "id,note\n-1,\"two\nlines\"\n77,again\n-2,last\n");
    assertThat(db.project.failure("read: {path: in/*.csv}", writeTable("")))
        .contains("in/b.csv:4: ");
  }

  @OnEveryProduct
  void rejectsTakeWhatIsRefusedInTheOrderOfTheFile(Product product) {
    useConstrained(product);
    String csv =
        HEADER
            + lines(2500, "#,1,1")
            + "-1,0,1\n-2,lots,1\n-3,1,1\n-4,+01,2\n-5,,1\n7,2,1\n"
            + lines(50, "900#,1,1");
    assertThat(db.load(csv, "rejects: bad.csv")).isEqualTo(Map.of("rows", 2551L, "rejected", 5L));
    assertThat(db.project.text("bad.csv"))
        .containsSubsequence(
            "in.csv:2502", "in.csv:2503", "in.csv:2505", "in.csv:2506", "in.csv:2507")
        .contains("-4,+01,2");
    assertThat(db.one("select count(*), sum(qty) from t")).isEqualTo("2551|2551");

    assertThat(db.load(csv, "mode: upsert, rejects: bad.csv"))
        .isEqualTo(Map.of("rows", 2552L, "rejected", 4L));
    assertThat(db.one("select count(*), sum(qty) from t")).isEqualTo("2551|2552");
    assertThat(db.load(HEADER + "1,0,1\n", "mode: upsert, rejects: bad.csv"))
        .isEqualTo(Map.of("rows", 0L, "rejected", 1L));
  }

  @OnEveryProduct
  void halfACharacterIsNotSentAsAQuestionMark(Product product) {
    use(product, "create table t (note varchar(9))");
    assertThatThrownBy(
            () ->
                db.project.runOn(
                    List.of(Map.of("note", "🎁"), Map.of("note", "a\ud83c")), writeTable("")))
        .hasMessageContaining("row 2: column \"note\": the text has half of a surrogate pair");
  }
}
