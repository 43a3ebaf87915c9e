package dev.sluice.jdbc;

import dev.sluice.api.transaction.Resource;

/** What a connection's name stands for. */
abstract class Database implements Resource<Session> {
  final Connector connector;

  final Receipts receipts = new Receipts(this);

  Database(Connector connector) {
    this.connector = connector;
  }

  @Override
  public String description() {
    return connector.description();
  }

  /** Lets go of what is kept between runs. */
  void close() {}
}
