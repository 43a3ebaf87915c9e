package dev.sluice.server.web;

import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.util.thread.Invocable;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * The server's threads. After an answer from another thread, Jetty would wake one of them only to
 * see whether the connection has a further request. That cannot block and takes less time than the
 * waking, so the thread that answered does it.
 */
final class WebThreads extends QueuedThreadPool {
  private static final int MOST = 200;
  private static final int FEWEST = 2;

  WebThreads() {
    super(MOST, FEWEST);
    setName("sluice-http");
    setDaemon(true);
  }

  @Override
  public void execute(Runnable job) {
    if (job instanceof ConnectionMetaData connection && neverBlocks(connection)) {
      job.run();
    } else {
      super.execute(job);
    }
  }

  private static boolean neverBlocks(ConnectionMetaData connection) {
    return connection.getConnector().getServer().getInvocationType()
        == Invocable.InvocationType.NON_BLOCKING;
  }
}
