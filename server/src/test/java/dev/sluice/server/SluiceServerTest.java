package dev.sluice.server;

import static dev.sluice.server.TestServer.flows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SluiceServerTest extends ServerTestBase {

  private void awaitLog(String text) {
    await().until(() -> server.logs().toString().contains(text));
  }

  @Test
  void anUnknownTypeIsNamedAndStopsItsFlowAlone() {
    project.put(
        "flows.json",
        flows(
            "{id: a, type: tab, label: Sound}",
            "{id: a1, z: a, type: http in, url: /sound, wires: [[a2]]}",
            "{id: a2, z: a, type: http response}",
            "{id: b, type: tab, label: Dashboard}",
            "{id: b1, z: b, type: http in, url: /broken, wires: [[b2]]}",
            "{id: b2, z: b, type: ui-gauge, wires: []}"));
    project.flow("typo", "http-inn: {url: /typo}");
    route("other", "/other", "fine");
    serve();
    assertThat(server.logs())
        .anyMatch(line -> line.contains("ui-gauge") && line.contains("Dashboard"))
        .anyMatch(line -> line.contains("flows/typo.yaml:2") && line.contains("http-inn"));
    assertThat(server.get("/broken").statusCode()).isEqualTo(404);
    assertThat(server.get("/sound").statusCode()).isEqualTo(200);
    assertThat(server.get("/other").body()).isEqualTo("fine");
    assertThat(server.get("/sluice/health").statusCode()).isEqualTo(200);
  }

  @Test
  void filesAreFollowedAndABrokenOneLeavesTheOldFlowRunning() throws IOException {
    serve();
    route("page", "/page", "first");
    await().until(() -> server.get("/page").body().equals("first"));
    project.put("flows/page.yaml", "steps: [");
    awaitLog("Not loaded");
    assertThat(server.get("/page").body()).isEqualTo("first");
    Files.delete(project.path("flows/page.yaml"));
    await().until(() -> server.get("/page").statusCode() == 404);
  }

  @Test
  @Timeout(60)
  void noRequestIsLostToAReload() {
    route("page", "/page", "first");
    serve();
    route("page", "/page", "second");
    String answer;
    do {
      answer = server.get("/page").body();
    } while (answer.equals("first"));
    assertThat(answer).isEqualTo("second");
  }

  @Test
  void aRequestUnderWayIsAnsweredBeforeTheServerStops() {
    project.flow(
        "slow",
        "http-in: {url: /slow}",
        "change: {rules: [{t: set, p: begun, pt: global, to: now, tot: str}]}",
        "delay: {timeout: 500, timeoutUnits: milliseconds}",
        "http-response: {statusCode: 202}");
    serve();
    CompletableFuture<HttpResponse<String>> answer = server.start("GET", "/slow", new byte[0]);
    await().until(() -> server.get("/context/global").body().contains("begun"));
    server.close();
    assertThat(answer.join().statusCode()).isEqualTo(202);
  }

  @Test
  void pagesFromElsewhereAreRefused() {
    route("page", "/page", "hello");
    serve();
    for (String path : new String[] {"/flows", "/page"}) {
      assertThat(server.raw("GET " + path + " HTTP/1.1", "Host: localhost.example.org"))
          .startsWith("HTTP/1.1 403");
      assertThat(server.get(path, "Origin", "https://example.org").statusCode()).isEqualTo(403);
      assertThat(server.get(path, "Origin", "null").statusCode()).isEqualTo(403);
      assertThat(server.get(path, "Origin", server.url()).statusCode()).isEqualTo(200);
    }
    assertThat(server.get("/flows", "Origin", "http://localhost:3").statusCode()).isEqualTo(403);
    assertThat(server.get("/page", "Origin", "http://localhost:3").statusCode()).isEqualTo(200);
  }

  @Test
  void aProjectHasOneServerAtATime() {
    serve();
    assertThatThrownBy(() -> new TestServer(home)).hasMessageContaining("Another server");
  }
}
