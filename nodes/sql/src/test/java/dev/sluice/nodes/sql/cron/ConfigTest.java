package dev.sluice.nodes.sql.cron;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.Message;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.project.Project;
import dev.sluice.testing.flows.TestProject;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest {
  private static final String ROOT = "db_alias=temp\nselect.0=select 1, 2\n";

  @TempDir Path home;

  private List<String> check(String config, String step) {
    TestProject project = new TestProject(home).put("job.properties", config).flow("main", step);
    try (Project open = project.open()) {
      return open.check().stream().map(Object::toString).toList();
    }
  }

  /** The keys follow two sound lines. A ~ stands for a line end. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          select.2=select 1                               | 3:1: select.2: select.1 is missing
          limit.1=5                                       | 3:1: limit.1: There is no select.1
          limit.0=many                                    | 3:1: limit.0: Expected a whole number
          selct.1=select 1                                | 3:1: There is no key "selct.1". Did you mean "select.1"?
          ~~where x = 1                                   | 5:1: There is no key "where". Remove it or
          result.split=yes                                | 3:1: result.split: Expected true or false
          MSG_CALL_A=99                                   | 3:1: MSG_CALL_A: A variable's number must be 100 or more
          MSG_CALL_A=100~MSG_CALL_B=100                   | 4:1: MSG_CALL_B: MSG_CALL_A has the number 100 too
          select.1=select @100:i@                         | 3:1: select.1: @100:i@ has no variable
          select.1=select @1:q@~dependencies.1=0:1        | 3:1: select.1: @1:q@ has an unknown type letter
          select.1=select @1:i~dependencies.1=0:1         | 3:1: select.1: @1:i is no placeholder
          select.1=select @2:i@~dependencies.1=0:1        | 3:1: select.1: @2:i@ needs entry 2 of dependencies.1
          select.1=select @0:i@                           | 3:1: select.1: @0:i@ is the time of the last run
          select.1=select @0:s#yyyy-qq@                   | 3:1: select.1: "yyyy-qq" is no date pattern
          select.1=select 1; select 2                     | 3:1: select.1: A select is one statement
          select.1=select 'a                              | 3:1: select.1: This quote in the SQL has no closing
          select.1=select * from %TABLE%                  | 3:1: select.1: There is no constant %TABLE%
          select.1=select \\~ 1~dependencies.1=1:1        | 5:1: dependencies.1: select.1 can depend only on an earlier
          select.1=select 1~dependencies.1=0:3            | 4:1: dependencies.1: select.0 has no column 3, but only 2
          select.1=select 1~dependencies.1=0:0            | 4:1: dependencies.1: There is no column 0
          select.1=select 1~dependencies.1=0.1            | 4:1: dependencies.1: "0.1" is not SELECT:COLUMN
          select.1=select 1~result.split=true             | 3:1: select.1: With result.split, each select but the first
          post.statement=delete from t where id = @1:i@   | 3:1: post.statement: @1:i@ stands for a dependency
          pre.statement=commit                            | 3:1: pre.statement: SQL cannot begin or end a transaction
          save_as_csv=c:\\users                           | 3:1: \\u needs four hex digits
          db_alias=tmp                                    | 3:1: There is no connection "tmp"
          """)
  void namesAMistakeWithItsKeyAndLine(String keys, String expected) {
    assertThat(check(ROOT + keys.replace('~', '\n'), Cron.STEP))
        .singleElement()
        .asString()
        .startsWith("job.properties:" + expected);
  }

  @Test
  void dependenciesMustLieOnOneLineOfAncestors() {
    String siblings =
        """
        select.1=select 1
        select.2=select 2
        select.3=select 3
        dependencies.1=0:1
        dependencies.2=0:1
        dependencies.3=1:1,2:1
        """;
    assertThat(check(ROOT + siblings, Cron.STEP))
        .singleElement()
        .asString()
        .contains(":8:1: dependencies.3: select.2 is not below select.1");
  }

  @Test
  void reportsAllMistakesTogether() {
    assertThat(check("select.1=select 1\nlimit.1=-1", Cron.STEP)).hasSize(3);
  }

  @Test
  void checksTheStepAgainstItsConfig() {
    assertThat(check(ROOT, "sql-cron: {config: jb.properties}").get(0))
        .contains("flows/main.yaml:2", "There is no file jb.properties");
    assertThat(check(ROOT, Cron.step("steps: [log: {}]")).get(0)).contains("result.split=true");
    assertThat(check(ROOT + "select.1=select 1", Cron.step("output: tree")).get(0))
        .contains("dependencies.1=0:1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "ISO-8859-1", "UTF-16", "x-UTF-16LE-BOM"})
  void readsAFileAsPeopleSaveIt(String encoding) {
    String config =
        """
        # A comment's backslash continues nothing \\
        db_alias : temp\s
        \u00a0
        ! another comment
        post.statement=
        select.0=select 'Grüße', '\\u20ac', '%WORD%', 'x' like '%x%', 7%4 \\
        \u00a0\u00a0 from (select %ONE%) where '%a%ONE%' = '%a1'
        """;
    String mark = encoding.equals("UTF-8") ? "\ufeff" : "";
    TestProject project =
        new TestProject(home)
            .put("sluice.yaml", "constants: {ONE: 1, WORD: a$1}")
            .put(
                "job.properties",
                (mark + config.replace("\n", "\r\n")).getBytes(Charset.forName(encoding)));
    assertThat(project.run(Cron.STEP)).isEqualTo("Grüße;€;a$1;1;3\n");
  }

  @Test
  void aChangedConfigIsUsedOnceItIsSound() {
    TestProject project =
        new TestProject(home)
            .put("job.properties", ROOT)
            .flow("main", Cron.STEP, "write: {path: out.txt}");
    try (Project open = project.open()) {
      LoadedFlow flow = open.load(project.path("flows/main.yaml"));
      Function<String, String> runWith =
          keys -> {
            project.put("job.properties", ROOT + keys);
            assertThat(open.start(flow, Map.of(), new Message()).outcome().join().error()).isNull();
            return project.text("out.txt");
          };
      assertThat(runWith.apply("select.2=select 3")).isEqualTo("1;2\n");
      assertThat(project.logs()).anyMatch(line -> line.contains("select.1 is missing"));
      assertThat(runWith.apply("select.1=select 3")).isEqualTo("1;2\n3\n");
    }
  }
}
