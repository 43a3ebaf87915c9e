package dev.sluice.nodes.sql.partition;

import static dev.sluice.nodes.sql.Backend.SQLITE;
import static dev.sluice.nodes.sql.partition.Copies.query;
import static dev.sluice.nodes.sql.partition.Copies.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.positions.StoredPositions;
import dev.sluice.engine.project.Project;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ranges go into SQLite one by one, so a row in the third leaves just two done. */
class ResumingTest {
  private static final String ALL = query("select * from t", "id", 4);
  private static final String WRITE = "write-table: {connection: target, table: copy}";

  @TempDir Path home;
  private Copies copies;

  @BeforeEach
  void spoilTheThirdRange() {
    copies = new Copies(home, SQLITE, SQLITE).withRows(100);
    copies.run(
        sql("db", "update t set name = null where id = 60"),
        sql("target", "create table copy (id integer, name text not null)"));
  }

  private void mend() {
    copies.run(sql("db", "update t set name = 'mended' where id = 60"));
  }

  @Test
  void theNextRunDoesTheMissingRangesByTheSameBoundsAndTheOneAfterStartsAfresh() {
    assertThat(copies.project.failure(ALL, WRITE))
        .contains("That was in range 3 (id from 51 to below 76). 2 of 4 ranges are committed");
    assertThat(copies.copied()).isEqualTo("50/50");
    assertThat(copies.positions()).containsExactly("2 of 4 ranges");

    copies.run(sql("db", "insert into t select id + 100, 'new' from t"));
    String mended = query("select id, ifnull(name, '?') as name from t", "id", 9);
    assertThat(copies.run(mended, WRITE)).isEqualTo("{'rows':200}");
    assertThat(copies.copied()).isEqualTo("200/200");
    assertThat(copies.marks()).isEmpty();

    copies.run(mended, WRITE);
    assertThat(copies.copied()).isEqualTo("400/200");
  }

  @Test
  void aFailureAfterTheCopyDoesNotRepeatIt() {
    mend();
    copies.project.failure(ALL, WRITE, "commit: {}", "throw: {message: later}");
    assertThat(copies.positions()).containsExactly("4 of 4 ranges");

    assertThat(copies.run(ALL, WRITE)).isEqualTo("{'rows':100}");
    assertThat(copies.copied()).isEqualTo("100/100");
  }

  @Test
  void aHandledFailureKeepsThePlanForALaterStepOfTheSameRun() {
    String attempt =
        "block: {steps: [{%s}, {%s}], onError: [{%s}]}"
            .formatted(ALL, WRITE, sql("db", "update t set name = 'mended' where id = 60"));
    copies.project.runOn(List.of(1L, 2L), "for-each: {steps: [{" + attempt + "}]}");

    assertThat(copies.copied()).isEqualTo("100/100");
    assertThat(copies.marks()).isEmpty();
  }

  @Test
  void aCopyThatOneRunAsksForTwiceIsMadeTwice() {
    mend();
    copies.project.runOn(List.of(1L, 2L), "for-each: {steps: [{%s}, {%s}]}".formatted(ALL, WRITE));

    assertThat(copies.copied()).isEqualTo("200/100");
    assertThat(copies.marks()).isEmpty();
  }

  @Test
  void aFlowThatDeletesTheOldRowsFirstStartsAfresh() {
    copies.run(sql("target", "insert into copy values (0, 'kept')"));
    String delete = sql("target", "delete from copy where id > 0");
    copies.project.failure(delete, ALL, WRITE);
    mend();

    assertThat(copies.run(delete, ALL, WRITE)).isEqualTo("{'rows':100}");
    assertThat(copies.copied()).isEqualTo("101/101");
  }

  @Test
  void aFlowThatWritesElsewhereFirstGoesOn() {
    String note =
        sql("target", "create table if not exists notes (n); insert into notes values (1)");
    copies.project.failure(note, ALL, WRITE);
    mend();

    copies.run(note, ALL, WRITE);
    assertThat(copies.copied()).isEqualTo("100/100");
    assertThat(copies.project.logs()).anyMatch(line -> line.contains("2 of 4 ranges are done"));
  }

  @Test
  void otherRowsDoNotHideThatTheFlowHasDeletedTheCopiedOnes() {
    String delete = sql("target", "delete from copy where id > 0");
    copies.project.failure(delete, ALL, WRITE);
    mend();
    copies.run(sql("target", "insert into copy select -a.id, 'other' from copy a, copy b"));

    assertThat(copies.project.failure(delete, ALL, WRITE)).contains("may not all be there");
    assertThat(copies.inTarget("select count(*) as n from copy where id > 0"))
        .isEqualTo("[{'n':50}]");
  }

  @Test
  void anUpsertAfterOtherWritesIsMadeAfresh() {
    String blank = sql("target", "update copy set name = 'stale'");
    String upsert = "write-table: {connection: target, table: copy, mode: upsert, keys: [id]}";
    copies.project.failure(blank, ALL, upsert);
    mend();

    copies.run(blank, ALL, upsert);
    assertThat(copies.inTarget("select count(*) as n from copy where name <> 'stale'"))
        .isEqualTo("[{'n':100}]");
  }

  @Test
  void aRunThatWouldMapItsRowsOtherwiseDoesNotTakeThePlanOver() {
    String map =
        "map: {columns: {id: '{{ SUM(item.id, param.offset) }}', name: '{{ item.name }}'}}";
    TestProject project = copies.project.flow("copy", ALL, map, WRITE);
    assertThatThrownBy(() -> project.runFlow("copy", Map.of("offset", 0L, "note", "a"), null))
        .hasMessageContaining("2 of 4");
    mend();

    assertThatThrownBy(() -> project.runFlow("copy", Map.of("offset", 1000L), null))
        .hasMessageContaining("begun with another \"offset\"");
    project.runFlow("copy", Map.of("offset", 0L, "note", "b"), null);
    assertThat(copies.copied()).isEqualTo("100/100");
  }

  @Test
  void aLoopGoesOnWithTheIterationThatFailed() {
    String loop = "for-each: {steps: [{%s}, {%s}]}".formatted(ALL, WRITE);
    mend();
    copies.run(
        sql(
            "target",
            "create trigger full before insert on copy when (select count(*) from copy) = 160 begin select raise(abort, 'full'); end"));
    assertThatThrownBy(() -> copies.project.runOn(List.of(1L, 2L), loop))
        .hasMessageContaining("full");
    copies.run(sql("target", "drop trigger full"));

    copies.project.runOn(List.of(1L, 2L), loop);
    assertThat(copies.inTarget("select distinct count(*) as n from copy group by id"))
        .isEqualTo("[{'n':2}]");
  }

  @Test
  void aTableThatWasEmptiedIsFilledAfresh() {
    copies.project.failure(ALL, WRITE);
    mend();
    copies.run(sql("target", "delete from copy"));

    copies.run(ALL, WRITE);
    assertThat(copies.copied()).isEqualTo("100/100");
  }

  @Test
  void olderRowsDoNotHideThatSomebodyHasDeletedTheCopiedOnes() {
    copies.run(sql("db", "create table old as select -id as id, 'old' as name from t"));
    copies.run("query: {connection: db, sql: select * from old}", WRITE);
    copies.project.failure(ALL, WRITE);
    mend();
    copies.run(sql("target", "delete from copy where id > 0"));

    copies.run(ALL, WRITE);

    assertThat(copies.copied()).isEqualTo("200/200");
  }

  @Test
  void aTableThatLostSomeRowsNeedsAReset() {
    copies.project.failure(ALL, WRITE);
    mend();
    copies.run(sql("target", "delete from copy where id = 1"));
    assertThat(copies.project.failure(ALL, WRITE))
        .contains("may not all be there", "sluice state reset");

    try (Project project = copies.project.open()) {
      new StoredPositions(project.service(Bookkeeper.class)).forget(owner -> true, () -> {});
    }
    assertThat(copies.marks()).isEmpty();
    copies.run(ALL, WRITE);
    assertThat(copies.copied()).isEqualTo("149/100");
  }

  @Test
  void aDryRunRehearsesTheMissingRangesAndKeepsNothing() {
    copies.project.failure(ALL, WRITE);
    mend();

    copies.project.dryRun(true);
    String count = "query: {connection: target, sql: select count(*) as n from copy}";
    assertThat(copies.run(ALL, WRITE, count)).isEqualTo("[{'n':100}]");
    assertThat(copies.run(ALL, WRITE.replace("copy", "other"))).isEqualTo("{'rows':100}");

    copies.project.dryRun(false);
    assertThat(copies.copied()).isEqualTo("50/50");
    assertThat(copies.positions()).containsExactly("2 of 4 ranges");
  }

  @Test
  void theStoredPlanShowsNoValue() {
    String select = "select * from t where name is not {{ 'a bound secret' }}";
    copies.project.failure(query(select, "name", 4), WRITE);

    assertThat(copies.marks()).isNotEmpty();
    assertThat(copies.marks().toString()).doesNotContain("a bound secret", "name 5");
  }
}
