package dev.sluice.nodes.sql;

import static dev.sluice.nodes.sql.Shop.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.Message;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.run.Launch;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A position moves when its rows have arrived, and never before. */
class PositionsTest {

  private static final String POLL =
      "query: {connection: db, sql: select * from t, watermark: {column: id}}";
  private static final String COPY = "write-table: {connection: db, table: copy}";
  private static final String KEEP = "map: {columns: {id: '{{ item.id }}'}}";
  private static final String FAIL = "throw: {message: on purpose}";

  private Shop shop;

  @BeforeEach
  void begin(@TempDir Path home) {
    shop = Backend.SQLITE.open(home);
    shop.run(
        sql("create table t (id int); insert into t values (1), (2); create table copy (id int)"));
  }

  private void fail(String... steps) {
    assertThat(shop.failure(steps)).contains("on purpose");
  }

  private void assertUnmoved() {
    assertThat(shop.run(POLL)).isEqualTo("[{'id':1},{'id':2}]");
  }

  private void assertMoved() {
    assertThat(shop.run(POLL)).isEqualTo("[]");
  }

  @Test
  void aFailedRunMovesNothing() {
    fail(POLL, COPY, FAIL);
    assertUnmoved();
  }

  @Test
  void aCommitStoresThePositionWithItsRows() {
    fail(POLL, KEEP, COPY, "commit:", FAIL);
    assertMoved();
  }

  @Test
  void soDoesACommitInABlock() {
    fail(POLL, "block: {steps: [" + COPY + ", commit: ]}", FAIL);
    assertMoved();
  }

  @Test
  void rowsThatOnlyCrossACommitHaveNotArrived() {
    fail(POLL, KEEP, "commit:", COPY, FAIL);
    assertUnmoved();
  }

  @Test
  void rowsThatAreSpooledAndDroppedHaveNotArrived() {
    shop.run(POLL, KEEP, sql("delete from copy"));
    assertUnmoved();
  }

  @Test
  void rowsThatAreOnlyStagedHaveNotArrivedAtACommit() {
    fail(POLL, "write-table: {connection: temp, table: stage}", "commit:", FAIL);
    assertUnmoved();
  }

  @Test
  void aCommitInALoopDoesNotAnswerForTheRowsToCome() {
    String steps = COPY + ", commit: , " + FAIL;
    fail(POLL, "for-each: {parallel: 4, steps: [" + steps + "]}");
    assertUnmoved();
  }

  @Test
  void aLoopThatEndsMovesIt() {
    shop.run(POLL, "for-each: {transaction: each, steps: [" + COPY + "]}");
    assertMoved();
  }

  @Test
  void aBlockThatIsUndoneHasNotReadItsRows() {
    shop.run(POLL, "block: {steps: [" + COPY + ", " + FAIL + "], onError: [log: {message: oh}]}");
    assertUnmoved();
  }

  @Test
  void aPollInsideAnUndoneBlockIsForgotten() {
    shop.run(
        "block: {steps: ["
            + POLL
            + ", "
            + COPY
            + ", "
            + FAIL
            + "], onError: [log: {message: oh}]}");
    assertUnmoved();
  }

  @Test
  void aSecondPollOfOneRunGoesOnFromTheFirst() {
    shop.runOn("[1,2]", "for-each: {steps: [" + POLL + ", " + COPY + "]}");

    assertThat(shop.run(Shop.query("select count(*) n from copy"))).isEqualTo("[{'n':2}]");
    assertMoved();
  }

  @Test
  void runsAtTheSameTimeTakeTurns() {
    TestProject files = shop.project().flow("main", POLL, COPY);
    try (Project project = files.open()) {
      List<Launch> runs =
          Stream.generate(
                  () ->
                      project.start(
                          project.load(files.path("flows/main.yaml")), Map.of(), new Message()))
              .limit(6)
              .toList();
      assertThat(runs).allSatisfy(run -> assertThat(run.outcome().join().error()).isNull());
    }

    assertThat(shop.run(Shop.query("select count(*) n from copy"))).isEqualTo("[{'n':2}]");
  }
}
