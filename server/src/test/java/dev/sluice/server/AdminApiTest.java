package dev.sluice.server;

import static dev.sluice.server.TestServer.JSON;
import static dev.sluice.server.TestServer.TYPE;
import static dev.sluice.server.TestServer.flows;
import static dev.sluice.server.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.net.http.HttpResponse;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdminApiTest extends ServerTestBase {
  private static final String VERSION = "Node-RED-API-Version";
  private static final String TAB = "{id: t, type: tab, label: Main}";

  @BeforeEach
  void start() {
    serve();
  }

  private static String field(HttpResponse<String> answer, String name) {
    return Values.text(((Map<?, ?>) Json.parse(answer.body())).get(name));
  }

  private HttpResponse<String> deployAt(String revision) {
    String body = json("{rev: '" + revision + "', flows: [" + TAB + "]}");
    return server.send("POST", "/flows", body, TYPE, JSON, VERSION, "v2");
  }

  @Test
  void aDeployIsSavedAndOutlivesARestart() {
    String[] nodes = {
      TAB,
      "{id: i, z: t, type: http in, url: /hi, method: get, wires: [[o]]}",
      "{id: o, z: t, type: http response, statusCode: '202', wires: []}"
    };
    server.deploy("full", nodes);
    assertThat(server.get("/hi").statusCode()).isEqualTo(202);
    server.close();
    serve();
    assertThat(server.get("/flows").body()).isEqualTo(flows(nodes));
    assertThat(server.get("/hi").statusCode()).isEqualTo(202);
    server.send("POST", "/flows/state", json("{state: stop}"), TYPE, JSON);
    await().until(() -> server.get("/hi").statusCode() == 404);
    server.send("POST", "/flows/state", json("{state: start}"), TYPE, JSON);
    assertThat(server.get("/hi").statusCode()).isEqualTo(202);
  }

  @Test
  void aStaleRevisionCannotOverwriteAnEditByHand() {
    String revision = field(deployAt(field(server.get("/flows", VERSION, "v2"), "rev")), "rev");
    assertThat(field(server.get("/flows", VERSION, "v2"), "rev")).isEqualTo(revision);
    project.put("flows.json", flows("{id: t, type: tab, label: Edited}"));
    assertThat(field(deployAt(revision), "code")).isEqualTo("version_mismatch");
    assertThat(project.text("flows.json")).contains("Edited");
  }

  /**
   * A tab that counts its starts in global context, when it is asked at a route: a filter passes
   * the same value again only after a restart.
   */
  private static String countingTab(String name) {
    return """
        {id: NAME, type: tab, label: NAME}
        {id: NAME1, z: NAME, type: http in, url: /NAME, wires: [[NAME2, NAME4]]}
        {id: NAME2, z: NAME, type: rbe, wires: [[NAME3]]}
        {id: NAME3, z: NAME, type: change, rules: [{t: set, p: NAME, pt: global, tot: jsonata, to: '$sum([$globalContext("NAME"), 1])'}]}
        {id: NAME4, z: NAME, type: change, rules: [], wires: [[NAME5]]}
        {id: NAME5, z: NAME, type: http response}
        """
        .replace("NAME", name);
  }

  private static String[] twoTabs(String edit) {
    String edited = "{id: edited, z: a, type: change, name: " + edit + ", rules: []}";
    return (countingTab("a") + countingTab("b") + edited).lines().toArray(String[]::new);
  }

  @ParameterizedTest
  @CsvSource({"full, 2, 2", "flows, 2, 1", "nodes, 1, 1", "reload, 2, 2"})
  void theTypeOfADeployDecidesWhatRestarts(String type, String editedTab, String otherTab) {
    server.deploy("full", twoTabs("before"));
    server.get("/a");
    server.get("/b");
    server.deploy(type, twoTabs("after"));
    server.get("/a");
    server.get("/b");
    assertThat(field(server.get("/context/global/a"), "msg")).isEqualTo(editedTab);
    assertThat(field(server.get("/context/global/b"), "msg")).isEqualTo(otherTab);
  }

  @Test
  void aBadDeployChangesNothing() {
    server.deploy("full", TAB);
    for (String body : new String[] {"[{", "{}", "[1]", flows(TAB, TAB)}) {
      HttpResponse<String> answer = server.send("POST", "/flows", body, TYPE, JSON);
      assertThat(answer.statusCode()).as(body).isEqualTo(400);
      assertThat(field(answer, "code")).isEqualTo("invalid_request");
    }
    assertThat(server.get("/flows").body()).isEqualTo(flows(TAB));
  }

  @Test
  void oneTabIsAddedReplacedAndRemoved() {
    String tab =
        "{label: One, nodes: [{id: i, type: http in, url: /%s, wires: [[o]]}, {id: o, type: http response, wires: []}]}";
    String path =
        "/flow/"
            + field(server.send("POST", "/flow", json(tab.formatted("old")), TYPE, JSON), "id");
    assertThat(server.get("/old").statusCode()).isEqualTo(200);
    server.send("PUT", path, json(tab.formatted("new")), TYPE, JSON);
    assertThat(server.get(path).body()).contains("\"label\":\"One\"", "/new");
    assertThat(server.get("/new").statusCode()).isEqualTo(200);
    assertThat(server.get("/old").statusCode()).isEqualTo(404);
    assertThat(server.send("DELETE", path, "").statusCode()).isEqualTo(204);
    assertThat(server.get(path).statusCode()).isEqualTo(404);
    assertThat(server.get("/flows").body()).isEqualTo("[]");
  }

  @Test
  void anInjectIsPressedAndItsContextShownAndDeleted() {
    server.deploy(
        "full",
        TAB,
        "{id: i, z: t, type: inject, payload: '{\"a\":1,\"b\":2}', payloadType: json, wires: [[c]]}",
        "{id: c, z: t, type: change, rules: [{t: set, p: last, pt: flow, to: payload, tot: msg}]}");
    assertThat(server.send("POST", "/inject/i", "").statusCode()).isEqualTo(200);
    assertThat(server.send("POST", "/inject/none", "").statusCode()).isEqualTo(404);
    await().until(() -> server.get("/context/flow/t").body().contains("last"));
    assertThat(server.get("/context/flow/t/last.b").body())
        .isEqualTo(json("{msg: '2', format: number}"));
    server.send("DELETE", "/context/flow/t/last.b", "");
    assertThat(field(server.get("/context/flow/t/last"), "msg")).isEqualTo(json("{a: 1}"));
  }

  @Test
  void aPasswordIsUsedButNeverShown() {
    String call =
        "{id: c, z: t, type: http request, url: '" + server.url() + "/who', wires: [[o]]%s}";
    String[] nodes = {
      call.formatted(", credentials: {user: bob, password: tr0ub4dor}"),
      TAB,
      "{id: i, z: t, type: http in, url: /call, wires: [[c]]}",
      "{id: w, z: t, type: http in, url: /who, wires: [[h]]}",
      "{id: h, z: t, type: template, template: '{{{req.headers.authorization}}}', wires: [[o]]}",
      "{id: o, z: t, type: http response, wires: []}"
    };
    server.deploy("full", nodes);
    nodes[0] = call.formatted("");
    server.deploy("full", nodes);
    assertThat(server.get("/call").body()).isEqualTo("Basic Ym9iOnRyMHViNGRvcg==");
    assertThat(server.get("/credentials/http-request/c").body())
        .isEqualTo(json("{user: bob, has_password: true}"));
    assertThat(server.get("/flows").body() + server.get("/flow/t").body() + server.logs())
        .doesNotContain("tr0ub4dor");
    assertThat(project.text("flows.json")).doesNotContain("tr0ub4dor");
  }

  @Test
  void tellsWhatItCanRun() {
    assertThat(server.get("/nodes", "Accept", JSON).body()).contains("\"http request\"");
    assertThat(field(server.get("/settings"), "httpNodeRoot")).isEqualTo("/");
  }
}
