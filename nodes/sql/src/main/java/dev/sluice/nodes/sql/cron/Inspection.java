package dev.sluice.nodes.sql.cron;

import dev.sluice.api.rows.Column;
import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.Session;
import dev.sluice.nodes.sql.cron.config.CronConfig;
import dev.sluice.nodes.sql.cron.config.CronSql;
import dev.sluice.nodes.sql.cron.config.Select;
import dev.sluice.nodes.sql.cron.fetch.Backlog;
import dev.sluice.nodes.sql.cron.fetch.Level;
import dev.sluice.nodes.sql.cron.fetch.Parameters;
import dev.sluice.nodes.sql.cron.fetch.Source;
import dev.sluice.nodes.sql.cron.fetch.Walk;
import dev.sluice.nodes.sql.cron.fetch.Zoning;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Looks at a config outside any run, as on its first. Variables are NULL, and the statements around
 * the selects do not run.
 */
public final class Inspection {
  private final CronConfig config;
  private final Session session;
  private final Zoning zoning;
  private final List<CronSql.Statement> selects;
  private final FixedValues values;

  public Inspection(CronConfig config, Session session, ZoneId zone) {
    this.config = config;
    this.session = session;
    zoning = new Zoning(session.dialect(), Clock.system(zone));
    selects = config.statements(session.dialect()).selects();
    Map<String, Object> nulls = new HashMap<>();
    config.variables().values().forEach(variable -> nulls.put(variable.key(), null));
    values = new FixedValues(config, selects, nulls, zoning);
    values.setLastRun(Instant.EPOCH);
  }

  /** The first lines of the text output, with at most some rows of each select for one parent. */
  public List<String> preview(int rows, int mostLines) {
    Snapshot snapshot = new Snapshot(session, zoning);
    snapshot.open(false);
    Source source =
        new Source(session, snapshot.hold(false), zoning, 1, values::get, Backlog::inMemory);
    Lines spelling =
        new Lines(false, config.encodeBlob(), SqlCron.Timestamps.MICROS, zoning.zone());
    List<String> lines = new ArrayList<>();
    try (Walk walk = new Walk(source, config.limitedTo(rows), selects, unused -> {})) {
      for (Level level = walk.next();
          level != null && lines.size() < mostLines;
          level = walk.next()) {
        StringBuilder line = new StringBuilder();
        spelling.append(level, line);
        lines.add(line.toString().stripTrailing());
      }
      return lines;
    } finally {
      snapshot.close();
      session.rollback();
    }
  }

  /** The JSON Schema of the tree output. The database describes each select, and runs none. */
  public Map<String, Object> structure() {
    List<List<Column>> columns = selects.stream().map(this::describe).toList();
    for (Select select : config.selects()) {
      select
          .dependencies()
          .forEach(dependency -> dependency.requireIn(columns.get(dependency.select())));
    }
    return new TreeSchema(config, columns).document();
  }

  private List<Column> describe(CronSql.Statement select) {
    Object[] key = select.placeholders().stream().map(values::get).toArray();
    BoundSql sql = Parameters.bind(select, key, session.dialect());
    try (PreparedStatement prepared = session.dialect().prepare(session.reading(), sql)) {
      ResultSetMetaData result = prepared.getMetaData();
      if (result == null) {
        throw select.property().failure("The database cannot tell its columns without running it.");
      }
      return session.dialect().columns(result);
    } catch (SQLException e) {
      throw select.explain(session.failure(e));
    }
  }
}
