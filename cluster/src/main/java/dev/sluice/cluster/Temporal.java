package dev.sluice.cluster;

import dev.sluice.api.FlowException;
import dev.sluice.engine.orders.Cluster;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.envconfig.ClientConfigProfile;
import io.temporal.envconfig.LoadClientConfigProfileOptions;
import io.temporal.serviceclient.RpcRetryOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Where Temporal is, and how much of its work this process takes.
 *
 * @param address a host and a port
 * @param slots how many batches of one flow file the process does at a time
 * @param environment has the namespace, TLS and API key, under the names that Temporal's tools use
 */
public record Temporal(String address, int slots, Map<String, String> environment) {
  /** gRPC would write each broken connection to the console. A level lasts while this does. */
  private static final Logger GRPC_LOG = Logger.getLogger("io.grpc");

  private static final Duration LONGEST_CALL = Duration.ofSeconds(15);

  /** Connects, and begins to help with the cluster's workflows. */
  public Cluster join(Cluster.Member member) {
    GRPC_LOG.setLevel(Level.OFF);
    ClientConfigProfile profile = profile();
    WorkflowServiceStubs service = connect(profile);
    try {
      WorkflowClientOptions options = profile.toWorkflowClientOptions();
      WorkflowClient client = WorkflowClient.newInstance(service, options);
      requireNamespace(client);
      return new TemporalCluster(this, client, member);
    } catch (RuntimeException e) {
      service.shutdownNow();
      throw failure(e);
    }
  }

  private ClientConfigProfile profile() {
    try {
      return ClientConfigProfile.load(
          LoadClientConfigProfileOptions.newBuilder()
              .setEnvOverrides(environment)
              .setDisableFile(true)
              .build());
    } catch (IOException e) {
      throw FlowException.io("read", "the settings of Temporal", e);
    }
  }

  private WorkflowServiceStubs connect(ClientConfigProfile profile) {
    RpcRetryOptions retries =
        RpcRetryOptions.newBuilder()
            .setExpiration(LONGEST_CALL)
            .setMaximumInterval(Duration.ofSeconds(1))
            .validateBuildWithDefaults();
    try {
      return WorkflowServiceStubs.newServiceStubs(
          WorkflowServiceStubsOptions.newBuilder(profile.toWorkflowServiceStubsOptions())
              .setTarget(address)
              .setRpcRetryOptions(retries)
              .setConnectionBackoffResetFrequency(Duration.ofSeconds(1))
              .build());
    } catch (RuntimeException e) {
      throw new FlowException(
          "Cannot set up the connection to Temporal: %s. Check the TEMPORAL_TLS variables."
              .formatted(rootOf(e).getMessage()),
          e);
    }
  }

  private void requireNamespace(WorkflowClient client) {
    String namespace = client.getOptions().getNamespace();
    try {
      var unused =
          client
              .getWorkflowServiceStubs()
              .blockingStub()
              .describeNamespace(
                  DescribeNamespaceRequest.newBuilder().setNamespace(namespace).build());
    } catch (StatusRuntimeException e) {
      if (e.getStatus().getCode() != Status.Code.NOT_FOUND) {
        throw e;
      }
      throw new FlowException(
          "Temporal at %s has no namespace \"%s\". Make it, or set TEMPORAL_NAMESPACE."
              .formatted(address, namespace));
    }
  }

  /** Words a call that has failed. */
  FlowException failure(RuntimeException error) {
    if (error instanceof FlowException known) {
      return known;
    }
    Status status = Status.fromThrowable(error);
    String reason =
        switch (status.getCode()) {
          case UNAVAILABLE, DEADLINE_EXCEEDED, CANCELLED ->
              "does not answer. Check that it runs there, and whether it needs TEMPORAL_TLS=true";
          case UNAUTHENTICATED, PERMISSION_DENIED ->
              "refuses this process. Check TEMPORAL_API_KEY and TEMPORAL_NAMESPACE";
          default -> "answers: " + rootOf(error).getMessage();
        };
    return FlowException.passing("Temporal at " + address + " " + reason + ".", error);
  }

  private static Throwable rootOf(Throwable error) {
    Throwable cause = error.getCause();
    return cause == null ? error : rootOf(cause);
  }

  @Override
  public String toString() {
    return "Temporal at " + address;
  }
}
