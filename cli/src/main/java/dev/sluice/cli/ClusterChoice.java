package dev.sluice.cli;

import dev.sluice.cluster.Temporal;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.orders.Cluster;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which a process joins a cluster. */
final class ClusterChoice {
  @Option(
      names = "--temporal",
      paramLabel = "HOST:PORT",
      description = "Joins the project's cluster, through this Temporal server.")
  private @Nullable String address;

  @Option(
      names = "--slots",
      paramLabel = "COUNT",
      description =
          "In a cluster: how many files it does at a time for each flow file. 8 unless given.")
  private int slots = 8;

  /** Null if none was asked for. */
  @Nullable Function<Cluster.Member, Cluster> joining(Terminal terminal) {
    if (address == null) {
      return null;
    }
    if (!address.matches("([\\w.-]+|\\[[\\p{XDigit}:.]+]):\\d{1,5}")) {
      throw new InvalidFlowException(
          Place.of("--temporal"), "Give a host and a port, as in 127.0.0.1:7233.");
    }
    if (slots < 1) {
      throw new InvalidFlowException(Place.of("--slots"), "Give 1 or more.");
    }
    return new Temporal(address, slots, terminal.environment())::join;
  }
}
