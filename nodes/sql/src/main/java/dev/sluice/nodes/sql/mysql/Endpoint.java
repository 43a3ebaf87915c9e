package dev.sluice.nodes.sql.mysql;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Receiver;
import dev.sluice.jdbc.AutoCommitServer;
import dev.sluice.jdbc.BoundSql;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A server that statements go to. It is also a started {@link MysqlDatabase}.
 *
 * @param zone turns the database's dates into JavaScript's and back; without one they stay exact
 */
record Endpoint(AutoCommitServer server, @Nullable ZoneId zone) implements Receiver {
  /** One result, or an array of them for several statements or a call. Blocks. */
  Object run(List<BoundSql> statements, Scope scope) {
    List<Object> results =
        server.run(
            (connection, dialect) -> {
              Results gathered = new Results(connection, dialect, this, scope);
              for (BoundSql statement : statements) {
                gathered.execute(statement);
              }
              return gathered.all();
            });
    return results.size() == 1 ? results.get(0) : results;
  }

  @Nullable Object toDatabase(@Nullable Object value) {
    return zone != null && value instanceof OffsetDateTime moment
        ? moment.atZoneSameInstant(zone).toLocalDateTime()
        : value;
  }

  @Nullable Object fromDatabase(@Nullable Object value) {
    Object local = value instanceof LocalDate date ? date.atStartOfDay() : value;
    return zone != null && local instanceof LocalDateTime stamp
        ? stamp.atZone(zone).toOffsetDateTime()
        : value;
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    delivery.drop();
  }

  @Override
  public void stop(boolean removed) {
    server.close();
  }
}
