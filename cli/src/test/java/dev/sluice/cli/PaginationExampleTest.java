package dev.sluice.cli;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.testing.flows.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the example as its page of the manual does. */
class PaginationExampleTest {

  private static final String REFUSE_MEMBER_700 =
      "sql: {connection: new, sql: 'create table members (id integer primary key, name text);"
          + " create unique index names on members (name); insert into members values (0, ''Member 700'')'}";
  private static final String ALLOW_ALL =
      "sql: {connection: new, sql: delete from members where id = 0}";

  private Shell shell;
  private TestProject project;

  @BeforeEach
  void begin(@TempDir Path home) throws IOException {
    Shell.copyTree(Shell.REPOSITORY.resolve("examples/pagination"), home);
    shell = new Shell(home);
    project = new TestProject(home);
    shell.expect(0, "run", "flows/prepare.yaml");
  }

  private Shell.Result nightly(int status, String now) {
    return shell.expect(status, "run", "flows/nightly.yaml", "--now", now);
  }

  private Object stateAfterRunAt(String now) {
    return Json.parse(nightly(0, now).out());
  }

  private static Object restingUntil(String time) {
    return yaml(
        "{_oId: nightly, phase: resting, wakeAt: " + Instant.parse(time).toEpochMilli() + "}");
  }

  private static Object copyingFrom(int offset) {
    return yaml("{_oId: nightly, phase: copying, offset: " + offset + "}");
  }

  private void assertCopied(int members) {
    assertThat(
            project.run(
                "query: {connection: new, sql: select count(*) as n from members where id > 0}"))
        .isEqualTo(yaml("[{n: " + members + "}]"));
  }

  @Test
  void theStateMachineCopiesAPageARunAndRests() {
    assertThat(stateAfterRunAt("2027-03-01T15:00:00Z"))
        .isEqualTo(restingUntil("2027-03-02T01:00:00Z"));
    assertThat(stateAfterRunAt("2027-03-02T00:59:59Z"))
        .isEqualTo(restingUntil("2027-03-02T01:00:00Z"));
    assertThat(stateAfterRunAt("2027-03-02T01:00:00Z")).isEqualTo(copyingFrom(0));
    assertThat(stateAfterRunAt("2027-03-02T01:05:00Z")).isEqualTo(copyingFrom(500));
    assertThat(stateAfterRunAt("2027-03-02T01:10:00Z")).isEqualTo(copyingFrom(1000));
    assertThat(stateAfterRunAt("2027-03-02T01:15:00Z"))
        .isEqualTo(restingUntil("2027-03-03T01:00:00Z"));
    assertCopied(1200);
  }

  @Test
  void aFailedPageLeavesThePositionWhereItWas() {
    project.run(REFUSE_MEMBER_700);
    Stream.of("01T15:00", "02T01:00", "02T01:05")
        .forEach(time -> nightly(0, "2027-03-" + time + ":00Z"));
    nightly(1, "2027-03-02T01:10:00Z");
    assertCopied(500);
    project.run(ALLOW_ALL);
    assertThat(stateAfterRunAt("2027-03-02T01:15:00Z")).isEqualTo(copyingFrom(1000));
    assertCopied(1000);
  }

  @Test
  void theTwoStepsResumeAfterAFailedPage() {
    project.run(REFUSE_MEMBER_700);
    shell.expect(1, "run", "flows/resumable.yaml");
    assertCopied(500);
    project.run(ALLOW_ALL);
    assertThat(shell.expect(0, "run", "flows/resumable.yaml").out()).contains("\"rows\":700");
    assertCopied(1200);
  }
}
