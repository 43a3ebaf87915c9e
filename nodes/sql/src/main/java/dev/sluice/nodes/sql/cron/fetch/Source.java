package dev.sluice.nodes.sql.cron.fetch;

import dev.sluice.api.rows.RowSource;
import dev.sluice.jdbc.Dialect;
import dev.sluice.jdbc.Session;
import dev.sluice.nodes.sql.cron.config.Placeholder;
import java.sql.Connection;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Where the selects of one extraction run, and how.
 *
 * @param connection the session's, inside the snapshot
 * @param batch the most parents for one statement
 * @param fixedValues gives the values of variables and of the last run
 * @param spool reads rows to their end, and gives them again from disk
 */
public record Source(
    Session session,
    Connection connection,
    Zoning zoning,
    int batch,
    Function<Placeholder, @Nullable Object> fixedValues,
    UnaryOperator<RowSource> spool) {
  Dialect dialect() {
    return session.dialect();
  }
}
