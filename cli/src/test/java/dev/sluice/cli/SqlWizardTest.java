package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.sluice.api.value.Json;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlWizardTest {
  /**
   * A reserved word, a key of two columns, two keys to one table, and a table that refers to
   * itself.
   */
  private static final String TABLES =
      """
      create table "order" (id bigint primary key, "Net €" decimal(9,2), placed date, follows bigint,
        foreign key (follows) references "order" (id));
      create table item (order_id bigint, line varchar(9), article varchar(9), primary key (order_id, line),
        foreign key (order_id) references "order" (id));
      create table note (id integer primary key, of_line varchar(9), of_order bigint,
        foreign key (of_order, of_line) references item (order_id, line));
      create table swap (id integer primary key, given bigint, taken bigint,
        foreign key (given) references "order" (id), foreign key (taken) references "order" (id));
      create table loose (id integer primary key, order_id bigint);
      insert into "order" values (5000000000, 1.25, '2026-01-01', null);
      insert into "order" values (7, 2.75, '2026-02-02', 5000000000);
      insert into item values (7, 'b', 'nut'), (7, 'a', 'fig'), (5000000000, 'a', 'tea');
      insert into note values (1, 'a', 7);
      insert into swap values (1, 7, 5000000000);
      insert into loose values (1, 7)\
      """;

  @TempDir Path home;

  private TestProject project;
  private Shell shell;
  private TestDatabase server;

  private void open(String kind, String tables) {
    project = new TestProject(home);
    shell = new Shell(home);
    if (kind.equals("POSTGRESQL") || kind.equals("MARIADB")) {
      server = TestDatabase.create(Server.valueOf(kind));
      project.connection("db", server.yaml());
    } else {
      project.connection("db", "{url: 'jdbc:" + kind + ":shop.db'}");
    }
    String sql = kind.equals("MARIADB") ? tables.replace('"', '`') : tables;
    project.run("sql: {connection: db, sql: " + Json.write(sql) + "}");
  }

  @AfterEach
  void dropDatabase() {
    if (server != null) {
      server.close();
    }
  }

  private Shell.Result wizard(int status, String arguments) {
    return shell.expect(status, ("sql-wizard " + arguments).split(" "));
  }

  private Object extract() {
    return project.run("sql-cron: {config: job.properties}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"POSTGRESQL", "MARIADB", "sqlite", "duckdb"})
  void writesAWorkingConfigForAllChildren(String kind) {
    open(kind, TABLES);
    assertThat(wizard(0, "db ORDER --all --out job.properties").err())
        .contains("\n  B;7;a;fig\n  C;1;a;7\n");
    assertThat(extract())
        .isEqualTo(
            """
            A;7;2.75;2026-02-02;5000000000
            B;7;a;fig
            C;1;a;7
            B;7;b;nut
            E;1;7;5000000000
            A;5000000000;1.25;2026-01-01;
            B;5000000000;a;tea
            D;7;2.75;2026-02-02;5000000000
            F;1;7;5000000000
            """);

    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(wizard(0, "--structure job.properties").out());
    String tree = Json.write(project.run("sql-cron: {config: job.properties, output: tree}"));
    assertThat(schema.validate(tree, InputFormat.JSON)).isEmpty();
    assertThat(
            schema.validate(tree.replace("\"of_order\":7", "\"of_order\":\"7\""), InputFormat.JSON))
        .hasSize(1);
  }

  @Test
  void flagsChooseChildrenColumnsAndRows() {
    open("sqlite", TABLES);
    String choices =
        "db order --child swap:given,loose --link loose.order_id=order.id --columns order=placed"
            + " --columns swap=taken --since placed --where id<9 --out job.properties";
    assertThat(wizard(0, choices).err()).contains("item:order_id, order:follows, swap:taken");
    assertThat(extract()).isEqualTo("A;2026-02-02;7\nB;1;7\nC;5000000000\n");
    assertThat(extract()).isNull();
  }

  @Test
  void asksOnATerminal() {
    open("sqlite", TABLES);
    shell.typing("\nnet\nNet €\nperhaps\ny\narticle\nn\nn\nno\nN\njob.properties\n");
    assertThat(wizard(0, "db order").err())
        .contains("order has no column \"net\"", "Answer y or n.");
    assertThat(extract()).isEqualTo("A;2.75;7\nB;fig\nB;nut\nA;1.25;5000000000\nB;tea\n");

    shell.typing("\n");
    assertThat(wizard(1, "db order").err()).contains("the input has ended");
  }

  @Test
  void keepsAnOlderFile() {
    open("sqlite", TABLES);
    project.put("job.properties", "mine");
    wizard(0, "db note --out job.properties");
    assertThat(project.text("job.properties.bak")).isEqualTo("mine");
    assertThat(extract()).isEqualTo("A;1;a;7\n");
  }

  @Test
  void findsTheTypeOfAKeyThatDeclaresNone() {
    open(
        "sqlite",
        """
        create table a (id primary key); create table b (id primary key, a references A);
        insert into a values (1); insert into b values ('x', 1)\
        """);
    wizard(0, "db a --all --out job.properties");
    assertThat(extract()).isEqualTo("A;1\nB;x;1\n");
  }

  @Test
  void readsOtherSchemasAndEachPartitionOnce() {
    open(
        "POSTGRESQL",
        """
        create schema sales;
        create table sales.a (id uuid primary key);
        create table b (n integer, a uuid references sales.a, scan bytea) partition by range (n);
        create table b1 partition of b for values from (0) to (9);
        insert into sales.a values (gen_random_uuid());
        insert into b select 1, id, decode('ff', 'hex') from sales.a\
        """);
    wizard(0, "db sales.a --all --out job.properties");
    assertThat((String) extract()).matches("A;(.{36})\nB;1;\\1;/w==\n");
  }

  @Test
  void namesWhatIsWrongAndWritesNothing() {
    open("sqlite", TABLES);
    assertThat(wizard(2, "db").err()).contains("CONNECTION and TABLE");
    assertThat(wizard(2, "bd order").err()).contains("Did you mean \"db\"?");
    assertThat(wizard(2, "db orders").err())
        .contains("no table \"orders\". Did you mean \"order\"?");
    assertThat(wizard(2, "db order --child iten").err()).contains("Did you mean \"item\"?");
    assertThat(wizard(2, "db order --columns item=line").err()).contains("does not read \"item\"");
    assertThat(wizard(2, "db order --link loose").err()).contains("item.order_id=orders.id");
    assertThat(wizard(2, "db order --since id").err()).contains("\"id\" holds numbers");
    assertThat(wizard(1, "db order --where nme=1 --out job.properties").err())
        .contains("select.0", "nme");
    assertThat(project.path("job.properties")).doesNotExist();

    project.put(
        "job.properties",
        "db_alias=db\nselect.0=select * from loose\nselect.1=select 1\ndependencies.1=0:3");
    assertThat(wizard(1, "--structure job.properties").err())
        .contains("job.properties:4: dependencies.1");
    project.put("job.properties", "db_alias=db\nselect.1=select 1");
    assertThat(wizard(2, "--structure job.properties").err())
        .contains("job.properties:2", "select.0 is missing");
  }
}
