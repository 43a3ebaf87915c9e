package dev.sluice.nodes.sql.cron;

import dev.sluice.nodes.sql.Shop;
import dev.sluice.testing.flows.TestProject;

/** Runs configs on the connection {@code db}. */
final class Cron {
  static final String STEP = "sql-cron: {config: job.properties}";

  static final String ORDERS =
      Shop.sql(
          """
          create table orders (id integer, name varchar(20));
          create table item (id integer, order_id integer, article varchar(20));
          create table note (id integer, item_id integer, words varchar(20));
          insert into orders values (1, 'Ada'), (2, 'Bo; "B"'), (3, null);
          insert into item values (11, 1, 'fig'), (12, 1, ''), (13, 3, 'nut');
          insert into note values (21, 11, 'ripe'), (22, 11, 'green'), (23, 13, 'hard')\
          """);

  static final String THREE_LEVELS =
      """
      select.0=select 'A' as kind, id, name from orders order by id
      select.1=select 'B' as kind, id, article from item where order_id = @1:i@ order by id
      select.2=select 'C' as kind, id, words from note where item_id = @1:i@ order by id desc
      dependencies.1=0:2
      dependencies.2=1:2
      """;

  private Cron() {}

  /** Writes the config. Its first line names the connection, so the given keys start on line 2. */
  static TestProject configure(Shop shop, String keys) {
    return shop.project().put("job.properties", "db_alias=db\n" + keys);
  }

  /** The text that a config gives, or null for no message. */
  static String text(Shop shop, String keys) {
    return (String) configure(shop, keys).run(STEP);
  }

  static String text(Shop shop, String keys, String options) {
    return (String) configure(shop, keys).run(step(options));
  }

  static String step(String options) {
    return "sql-cron: {config: job.properties, " + options + "}";
  }

  static String failure(Shop shop, String keys) {
    return configure(shop, keys).failure(STEP);
  }

  static void setZone(Shop shop, String zone) {
    TestProject project = shop.project();
    project.put("sluice.yaml", project.text("sluice.yaml") + "timezone: '" + zone + "'\n");
  }
}
