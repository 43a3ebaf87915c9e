package dev.sluice.nodes.sql;

import dev.sluice.api.node.NodeLibrary;
import dev.sluice.nodes.sql.cron.SqlCron;
import dev.sluice.nodes.sql.mysql.Mysql;
import dev.sluice.nodes.sql.mysql.MysqlDatabase;
import java.util.List;

/** The nodes of this module. */
public final class SqlNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(
        Query.class,
        Sql.class,
        Lookup.class,
        WriteTable.class,
        SqlCron.class,
        Mysql.class,
        MysqlDatabase.class);
  }
}
