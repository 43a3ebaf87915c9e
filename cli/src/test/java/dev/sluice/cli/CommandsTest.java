package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
  private TestProject project;
  private Shell shell;

  @BeforeEach
  void begin(@TempDir Path home) {
    project = new TestProject(home);
    shell = new Shell(home);
  }

  @Test
  void runPrintsTheLastPayloadAsOneLineAndASummaryApart() {
    project.put("in.json", "[{\"name\": \"Zoë 🎁\", \"rate\": 1.2e-7}]");
    project.flow("shape", "map: {keep: true, columns: {at: '{{ NOW() }}', by: '{{ param.who }}'}}");
    Shell.Result result =
        shell.expect(
            0,
            "run",
            "flows/shape.yaml",
            "--input",
            "in.json",
            "--param",
            "who=a=b",
            "--now",
            "1970-01-01T01:00:01+01:00");
    assertThat(result.out())
        .isEqualTo("[{\"name\":\"Zoë 🎁\",\"rate\":0.00000012,\"at\":1000,\"by\":\"a=b\"}]\n");
    assertThat(result.err()).startsWith("shape: done in ").contains("map: 1 row").hasLineCount(1);
  }

  @Test
  void theSummaryCountsRowsOnceThoughParquetReadsThemTwice() {
    project.put("in.csv", "n\n" + "1\n".repeat(3000));
    project.flow("pack", "read: {path: in.csv}", "write: {path: out.parquet}");

    assertThat(shell.expect(0, "run", "flows/pack.yaml").err()).contains("(read: 3,000 rows)");
  }

  @Test
  void rejectsAreKeptIfALinkedTabDeletesTheInput() {
    project.put(
        "flows/tabs.json",
        """
        [{"id": "load", "type": "tab", "label": "load"},
         {"id": "start", "z": "load", "type": "inject", "once": true, "wires": [["read"]]},
         {"id": "read", "z": "load", "type": "read", "path": "in.csv", "columns": {"n": "integer"},
          "rejects": "bad.csv", "wires": [["write"]]},
         {"id": "write", "z": "load", "type": "write", "path": "out.csv", "wires": [["out"]]},
         {"id": "out", "z": "load", "type": "link out", "links": ["in"]},
         {"id": "tidy", "type": "tab", "label": "tidy"},
         {"id": "in", "z": "tidy", "type": "link in", "links": ["out"], "wires": [["delete"]]},
         {"id": "delete", "z": "tidy", "type": "file-operations", "operation": "delete",
          "source": "in.csv"}]
        """);

    for (String row : List.of("a,x", "b,1")) {
      project.put("in.csv", "id,n\n" + row + "\n");
      shell.expect(0, "run", "flows/tabs.json");
    }
    assertThat(project.text("bad.csv")).contains("a,x");
  }

  @Test
  void aFailedRunPrintsOneLineAndNoResult() {
    project.flow("load", "read: {path: missing.csv}");
    Shell.Result result = shell.expect(1, "run", "flows/load.yaml");
    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .startsWith("flows/load.yaml:2: read: ")
        .contains("missing.csv")
        .hasLineCount(1);
  }

  @Test
  void wrongCallsNameTheRemedy() {
    project.flow("empty", "log: {message: hi}").put("broken.json", "{\"a\": ");
    assertThat(shell.expect(2, "rn").err()).contains("Did you mean \"run\"?");
    assertThat(shell.expect(2).err()).contains("sluice --help");
    assertThat(shell.expect(2, "run", "flows/none.yaml").err())
        .contains("flows/none.yaml: There is no such flow file.");
    assertThat(shell.expect(2, "run", "flows/empty.yaml", "--now", "noon").err())
        .contains("such as 2027-");
    assertThat(shell.expect(2, "run", "flows/empty.yaml", "--input", "broken.json").err())
        .contains("broken.json: Not valid JSON at line 1");
    assertThat(shell.expect(0, "copy", "--help").out()).contains("Examples:", "--query");
  }

  @Test
  void checkReportsTheProblemsOfAllFlowsAndRunsNothing() {
    project.flow("good", "write: {path: out.json}");
    assertThat(shell.expect(0, "check").err()).isEqualTo("1 flow file, no problems.\n");
    project
        .flow("a", "raed: {path: in.csv}")
        .flow("b", "call-flow: {flow: god}", "query: {connection: shop, sql: select 1}");
    assertThat(shell.expect(2, "check").err().lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .startsWith("flows/a.yaml:2:5: ")
                    .endsWith("Did you mean \"read\"?"),
            line ->
                assertThat(line).startsWith("flows/b.yaml:2:").endsWith("Did you mean \"good\"?"),
            line ->
                assertThat(line).startsWith("flows/b.yaml:3:").contains("no connection \"shop\""));
    shell.expect(0, "check", "flows/good.yaml");
    assertThat(project.path("out.json")).doesNotExist();
  }

  @Test
  void copyMovesAFileThroughTwoServersAndBack() throws Exception {
    String content = "id,name,price\n1,\"nut, small\",0.10\n2,,3.00\n3,\"\",12.50\n";
    project.put("parts {{x}}.csv", content);
    try (TestDatabase postgres = TestDatabase.create(Server.POSTGRESQL);
        TestDatabase maria = TestDatabase.create(Server.MARIADB)) {
      project.connection("first", postgres.yaml());
      String second =
          maria.url()
              + (maria.url().contains("?") ? "&" : "?")
              + "user="
              + maria.user()
              + "&password="
              + maria.password();
      shell.expect(0, "copy", "parts {{x}}.csv", "@first", "--table", "public.Parts");
      shell.expect(
          0,
          "copy",
          "@first",
          second,
          "--table",
          "public.Parts",
          "--to-table",
          "parts",
          "--mode",
          "upsert",
          "--keys",
          "id");
      Shell.Result last =
          shell.expect(0, "copy", second, "back.csv", "--query", "select * from parts order by id");
      assertThat(last.out()).contains("\"rows\":3");
    }
    assertThat(project.text("back.csv")).isEqualTo(content);
  }

  @Test
  void copyTakesTheOptionsOfItsNodesAndLeavesNoProjectBehind() {
    project.put("stock.csv", "n;day\n1;2027-05-01\n");
    shell.expect(0, "copy", "stock.csv", "stock.jsonl", "--read", "columns.n=integer");
    shell.expect(0, "copy", "stock.jsonl", "jdbc:sqlite:shop.db");
    shell.expect(
        0,
        "copy",
        "jdbc:sqlite:shop.db",
        "stock.jsonl",
        "-t",
        "stock",
        "--write",
        "ifExists=append");
    assertThat(project.text("stock.jsonl"))
        .isEqualTo("{\"n\":1,\"day\":\"2027-05-01\"}\n".repeat(2));
    assertThat(project.path(".sluice")).doesNotExist();
    assertThat(shell.expect(2, "copy", "stock.csv", "x.csv", "--read", "encodnig=latin1").err())
        .contains("Did you mean \"encoding\"?");
    assertThat(shell.expect(2, "copy", "jdbc:sqlite:shop.db", "x.csv").err())
        .contains("--table or --query");
  }

  @Test
  void aDatabaseThatIsDownGivesOneLineWithoutThePassword() {
    project.connection(
        "shop", "{url: 'jdbc:postgresql://127.0.0.1:1/shop?user=etl&password=${PASSWORD}'}");
    project.flow("ask", "query: {connection: shop, sql: select 1}");
    String error = shell.with("PASSWORD", "tr0ub4dor").expect(1, "run", "flows/ask.yaml").err();
    assertThat(error).contains("\"shop\"").doesNotContain("tr0ub4dor").hasLineCount(1);
  }

  @Test
  void aUrlThatTheDriverCannotReadKeepsItsPasswordOutOfTheDriversLog() throws Exception {
    project.put("a.csv", "n\n1\n");
    String noDatabase = "jdbc:postgresql://127.0.0.1:1?password=tr0ub4dor";
    assertThat(shell.start("copy", "a.csv", noDatabase).waitFor()).isEqualTo(1);
    assertThat(project.text("process.log"))
        .contains("HOST:PORT/DATABASE")
        .doesNotContain("tr0ub4dor")
        .hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "password: *tr0ub4dor | in quotes",
        "password: ab,tr0ub4dor | a comma in quotes",
        "pasword:tr0ub4dor | no option",
        "password:tr0ub4dor | a blank after \"password:\""
      })
  void aMistypedPasswordIsNotRepeated(String setting, String remedy) {
    project.flow("ask", "log: {message: hi}");
    project.put("sluice.yaml", "connections: {shop: {url: 'jdbc:sqlite:', " + setting + "}}");
    assertThat(shell.expect(2, "check").err()).contains(remedy).doesNotContain("tr0ub4dor");
  }

  @Test
  void copyTellsHowToWriteADatabaseAndShowsNoPassword() {
    project.put("a.csv", "n\n1\n");
    assertThat(shell.expect(2, "copy", "a.csv", "postgresql://etl:tr0ub4dor@127.0.0.1:1/x").err())
        .contains("TO is a URL, but no JDBC URL")
        .doesNotContain("tr0ub4dor");
    assertThat(shell.expect(1, "copy", "a.csv", "jdbc:mariadb://etl:tr0ub4dor@127.0.0.1:1/x").err())
        .contains("no login before the host")
        .doesNotContain("tr0ub4dor");
    assertThat(shell.expect(2, "copy", "a.csv", "shop.db").err()).contains("jdbc:sqlite:shop.db");
  }

  @Test
  void copyMakesNoDatabaseForAMisspelledSource() {
    assertThat(shell.expect(2, "copy", "jdbc:sqlite:shpo.db", "a.csv", "-t", "orders").err())
        .contains("There is no database", "shpo.db");
    assertThat(project.path("shpo.db")).doesNotExist();
  }

  @Test
  void copyNamesAPipeOrDeviceAsTheCause() {
    assertThat(shell.expect(1, "copy", "/dev/zero", "a.csv", "--read", "format=csv").err())
        .contains("/dev/zero", "a pipe or a device");
  }

  @Test
  void aPlugInInLibAddsANode() throws IOException {
    project.put(
        "src/Shout.java",
        """
        import dev.sluice.api.*;
        import dev.sluice.api.node.*;
        import dev.sluice.api.option.*;
        import java.util.List;

        public class Shout implements NodeLibrary {
          @NodeType(name = "shout", help = "Shouts.")
          record Node(@Option("What to shout.") Text word) implements Step {
            public Message apply(Message input, Scope scope) {
              return input.setPayload(word.render(input, scope) + "!");
            }
          }

          public List<Class<? extends Record>> nodeTypes() {
            return List.of(Node.class);
          }
        }
        """);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", project.path("src/Shout.java").toString()))
        .isZero();
    project
        .put("src/META-INF/services/dev.sluice.api.node.NodeLibrary", "Shout\n")
        .put("lib/README", "");
    try (JarOutputStream jar =
        new JarOutputStream(Files.newOutputStream(project.path("lib/shout.jar")))) {
      for (String name : project.files("src")) {
        jar.putNextEntry(new JarEntry(name));
        Files.copy(project.path("src/" + name), jar);
      }
    }
    project.flow("greet", "shout: {word: \"{{ UPPERCASE('hi') }}\"}");
    assertThat(shell.expect(0, "run", "flows/greet.yaml").out()).isEqualTo("\"HI!\"\n");
  }

  @Test
  void progressShowsRowsRateAndTimeLeft() {
    ProgressText text = new ProgressText();
    assertThat(text.status(Map.of("read", 50_000L), OptionalDouble.of(0.25), Duration.ofSeconds(2)))
        .isEqualTo("read: 50,000 rows, 25,000 a second, 25%, 6.0 s left");
    assertThat(text.status(Map.of("read", 50_000L), OptionalDouble.empty(), Duration.ofSeconds(75)))
        .isEqualTo("working for 1 min 15 s");
  }

  @Test
  void copySpellsARemedyAsItsOwnOption() {
    project.put("sums.csv", "name,amount\na,1\nb,2\nTotal,3\n");
    assertThat(shell.expect(1, "copy", "sums.csv", "sums.json").err())
        .contains("Here that is --read totals=skip.");
    shell.expect(0, "copy", "sums.csv", "sums.json", "--read", "totals=skip");
  }
}
