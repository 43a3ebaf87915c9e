package dev.sluice.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A server keeps nothing of the flows and nodes that it no longer has. */
class RemovedFlowsTest extends ServerTestBase {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private void deployTab(String label, String route) {
    server.deploy(
        "full",
        "{id: tab, type: tab, label: " + label + "}",
        "{id: "
            + route
            + ", z: tab, type: http in, method: get, url: /"
            + route
            + ", wires: [[answer]]}",
        "{id: answer, z: tab, type: http response}");
    assertThat(server.get("/" + route).statusCode()).isEqualTo(200);
  }

  private String metrics() {
    return server.get("/sluice/metrics").body();
  }

  @Test
  void theMetricsLoseWhatADeployRemovesAndGoOnCountingTheRest() {
    serve();
    deployTab("shop", "first");
    assertThat(metrics()).contains("node=\"first\"");
    deployTab("shop", "second");
    assertThat(metrics())
        .doesNotContain("node=\"first\"")
        .contains(
            "sluice_node_messages_total{flow=\"shop\",node=\"answer\",type=\"http response\"} 2.0");

    deployTab("store", "second");
    await()
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(metrics()).doesNotContain("flow=\"shop\""));
    deployTab("shop", "first");
    assertThat(metrics())
        .contains(
            "sluice_node_messages_total{flow=\"shop\",node=\"answer\",type=\"http response\"} 1.0");
  }

  @Test
  void aTabKeepsItsContextWhileItIsDisabledAndLosesItWhenDeleted() {
    String[] counter = {
      "{id: tab, type: tab}",
      "{id: in, z: tab, type: http in, method: get, url: /count, wires: [[count]]}",
      "{id: count, z: tab, type: function, outputs: 1, wires: [[answer]],"
          + " func: 'msg.payload = (flow.get(\"n\") ?? 0) + 1; flow.set(\"n\", msg.payload); return msg'}",
      "{id: answer, z: tab, type: http response}"
    };
    serve();
    server.deploy("full", counter);
    assertThat(server.get("/count").body()).isEqualTo("1");
    server.deploy("full", "{id: tab, type: tab, disabled: true}");
    server.deploy("full", counter);
    assertThat(server.get("/count").body()).isEqualTo("2");

    server.deploy("full", "{id: other, type: tab}");
    await()
        .atMost(PATIENCE)
        .until(() -> !server.get("/context/flow/tab/n").body().contains("\"2\""));
    server.deploy("full", counter);
    assertThat(server.get("/count").body()).isEqualTo("1");
  }

  @Test
  void theScriptsOfARemovedFileAreClosedAndTheirDataStays() throws IOException {
    String[] writer = {
      "http-in: {url: /write}",
      "function: {func: 'global.set(\"kept\", {plain: [1], get computed() { return 2 }}); return msg'}",
      "http-response:"
    };
    project.flow("writer", writer);
    for (String key : List.of("plain", "computed")) {
      project.flow(
          key,
          "http-in: {url: /" + key + "}",
          "change: {rules: [{t: set, p: payload, to: kept." + key + ", tot: global}]}",
          "http-response:");
    }
    serve();
    server.get("/write");
    assertThat(server.get("/computed").body()).isEqualTo("2");

    Files.delete(project.path("flows/writer.yaml"));
    await().atMost(PATIENCE).until(() -> server.get("/computed").statusCode() == 500);
    assertThat(server.get("/plain").body()).isEqualTo("[1]");

    project.flow("writer", writer);
    await().atMost(PATIENCE).until(() -> server.get("/write").statusCode() == 200);
    assertThat(server.get("/computed").body()).isEqualTo("2");
  }

  @Test
  void setsAndMapsInTheContextServeAFileThatComesBack() throws IOException {
    String code =
        """
        const seen = flow.get("seen") ?? new Set();
        const state = flow.get("state") ?? {counts: new Map([["n", {value: 0}]])};
        if (!flow.get("seen")) flow.set(["seen", "state"], [seen, state]);
        global.set("alive", {get yes() { return 1 }});
        msg.payload = [seen.add(seen.size).size, ++state.counts.get("n").value];
        return msg""";
    String[] counter = {
      "http-in: {url: /count}", "function: {func: " + Json.write(code) + "}", "http-response:"
    };
    project.flow("counter", counter);
    project.flow(
        "alive",
        "http-in: {url: /alive}",
        "change: {rules: [{t: set, p: payload, to: alive.yes, tot: global}]}",
        "http-response:");
    serve();
    assertThat(server.get("/count").body()).isEqualTo("[1,1]");

    Files.delete(project.path("flows/counter.yaml"));
    await().until(() -> server.get("/alive").statusCode() == 500);
    project.flow("counter", counter);

    await().until(() -> server.get("/count").statusCode() != 404);
    assertThat(server.get("/count").body()).isEqualTo("[3,3]");
  }
}
