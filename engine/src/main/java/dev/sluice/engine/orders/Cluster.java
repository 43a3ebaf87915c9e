package dev.sluice.engine.orders;

import dev.sluice.api.cluster.TimePlan;
import dev.sluice.engine.credentials.Vault;
import dev.sluice.engine.log.LogLine;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The processes that run one project together, as one of them sees it. Any thread may call it. */
public interface Cluster extends Dispatcher, AutoCloseable {
  /**
   * A flow file as this process runs it. Its orders reach only processes with the same version.
   *
   * @param listening those of its flows that need a leader
   */
  record ServedFile(String name, String version, Set<String> flows, Set<String> listening) {}

  /**
   * What a cluster needs from the process.
   *
   * @param name the same for all processes with one state, and for no others
   * @param performer does the orders that this process is given. It fails with {@link NotNow} those
   *     that are to be sent again.
   * @param failover how long a process may stay silent before its orders go to another
   * @param vault seals an error for the way to its order's sender, as it may quote a row
   */
  record Member(
      String name, Dispatcher performer, Duration failover, Vault vault, Consumer<LogLine> log) {}

  /** Takes orders for these files from now on, and for no others. Blocks. */
  void serve(List<ServedFile> files);

  /** Has an order sent by a plan, with each time in its ticket. Blocks. */
  void schedule(Order tick, TimePlan plan);

  /** Blocks. */
  void unschedule(Order tick);

  /** Has a flow led anew, although its leader may still send heartbeats. Blocks. */
  void replaceLeader(String flow);

  /** Takes no more orders, and asks those under way to end. */
  void drain();

  /** Gives their answers a moment to be delivered, and leaves. */
  @Override
  void close();

  @Override
  default boolean isCluster() {
    return true;
  }
}
