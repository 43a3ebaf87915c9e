package dev.sluice.cli;

import dev.sluice.api.value.Json;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;

/** A project that copies the table {@code t} of its source to {@code copy} in its target. */
final class Copying {
  static final String SQLITE = "{url: 'jdbc:sqlite:target.db'}";

  private Copying() {}

  static TestProject inPages(Path home, String target) {
    return withThousandRows(home, target)
        .flow(
            "copy",
            "query: {connection: source, sql: select * from t, watermark: {column: mark, commitEvery: 50}}",
            "write-table: {connection: target, table: copy}");
  }

  static TestProject inRanges(Path home, String target) {
    return withThousandRows(home, target)
        .flow(
            "copy",
            "query: {connection: source, sql: select id from t, partition: {column: id, count: 20}}",
            "map: {keep: true, columns: {twice: {jsonata: $item.id * 2}}}",
            "write-table: {connection: target, table: copy}");
  }

  private static TestProject withThousandRows(Path home, String target) {
    TestProject project =
        new TestProject(home)
            .connection("source", "{url: 'jdbc:sqlite:source.db'}")
            .connection("target", target);
    project.run(
        "sql: {connection: source, sql: 'create table t (id integer, mark integer); with recursive n(id) as"
            + " (select 1 union all select id + 1 from n where id < 1000) insert into t select id, id / 7 from n'}");
    return project;
  }

  /** How many rows have arrived, and how many different ones, as JSON. */
  static String counts(TestProject project) {
    return Json.write(
        project.run(
            "query: {connection: target, sql: 'select count(*) as n, count(distinct id) as ids from copy'}"));
  }
}
