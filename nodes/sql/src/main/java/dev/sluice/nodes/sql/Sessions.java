package dev.sluice.nodes.sql;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.ConnectionName;
import dev.sluice.jdbc.Connections;
import dev.sluice.jdbc.Session;

/** Finds the session that a step's option names. */
final class Sessions {
  private Sessions() {}

  static Session of(ConnectionName connection, Message message, Scope scope) {
    return scope.service(Connections.class).session(connection.render(message, scope), scope);
  }
}
