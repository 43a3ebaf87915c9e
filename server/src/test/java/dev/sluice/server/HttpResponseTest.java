package dev.sluice.server;

import static dev.sluice.server.TestServer.JSON;
import static dev.sluice.server.TestServer.TYPE;
import static dev.sluice.server.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;

class HttpResponseTest extends ServerTestBase {
  private static final String FAIL = "json: {action: obj}";

  /** Serves a flow that answers with the message that is posted to it. */
  private void serveMirror(String responseOptions) {
    String rule = "{t: set, p: %1$s, pt: msg, to: req.body.%1$s, tot: msg}, ";
    StringBuilder rules = new StringBuilder();
    for (String property : new String[] {"statusCode", "headers", "cookies", "payload"}) {
      rules.append(rule.formatted(property));
    }
    project.flow(
        "mirror",
        "http-in: {url: /, method: put}",
        "change: {rules: [" + rules + "]}",
        "http-response: " + responseOptions);
    serve();
  }

  private HttpResponse<String> answerOf(String message) {
    return server.send("PUT", "/", json(message), TYPE, JSON);
  }

  @Test
  void thePayloadDecidesTheTypeUnlessAHeaderDoes() {
    serveMirror("{}");
    assertThat(answerOf("{payload: hi}").headers().firstValue(TYPE))
        .contains("text/html; charset=utf-8");
    assertThat(answerOf("{payload: [1]}").headers().firstValue(TYPE))
        .contains("application/json; charset=utf-8");
    assertThat(
            answerOf("{payload: a, headers: {content-type: text/csv}}").headers().allValues(TYPE))
        .containsExactly("text/csv; charset=utf-8");
    assertThat(answerOf("{payload: a, statusCode: 204}").body()).isEmpty();
  }

  @Test
  void theNodesStatusAndHeadersWin() {
    serveMirror("{statusCode: 201, headers: {X-Who: node}}");
    HttpResponse<String> answer = answerOf("{statusCode: 404, headers: {x-who: msg, x-n: [1, 2]}}");
    assertThat(answer.statusCode()).isEqualTo(201);
    assertThat(answer.headers().allValues("X-Who")).containsExactly("node");
    assertThat(answer.headers().allValues("X-N")).containsExactly("1", "2");
  }

  @Test
  void cookiesAreSetAndDeleted() {
    serveMirror("{}");
    String cookies = "{a: b c;, gone: null, s: {value: v, httpOnly: true, sameSite: lax}}";
    assertThat(answerOf("{cookies: " + cookies + "}").headers().allValues("Set-Cookie"))
        .containsExactly(
            "a=b%20c%3B; Path=/",
            "gone=; Path=/; Expires=Thu, 01 Jan 1970 00:00:00 GMT",
            "s=v; Path=/; HttpOnly; SameSite=Lax");
  }

  @Test
  void aValueCannotAddAHeader() {
    serveMirror("{}");
    HttpResponse<String> answer = answerOf("{headers: {X-Name: \"a\\r\\nX-Other: b\"}}");
    assertThat(answer.statusCode()).isEqualTo(500);
    assertThat(answer.headers().map()).doesNotContainKey("x-other");
    assertThat(server.logs()).anyMatch(line -> line.contains("U+000D"));
  }

  @Test
  void aClientThatHasTheAnswerIsToldSo() {
    route("page", "/page", "hello");
    serve();
    String tag = server.get("/page").headers().firstValue("ETag").orElseThrow();
    assertThat(server.get("/page", "If-None-Match", tag).statusCode()).isEqualTo(304);
    assertThat(server.get("/page", "If-None-Match", "\"other\"").body()).isEqualTo("hello");
    assertThat(server.send("HEAD", "/page", "").headers().firstValue("Content-Length"))
        .contains("5");
  }

  @Test
  void theHeadersThatACallReceivedAreNotSentOn() {
    project.flow(
        "far", "http-in: {url: /far}", "http-response: {statusCode: 202, headers: {X-Far: y}}");
    project.flow(
        "near",
        "http-in: {url: /near}",
        "http-request: {url: 'http://{{req.headers.host}}/far?n={{payload.n}}', ret: obj}",
        "http-response:");
    serve();
    HttpResponse<String> answer = server.get("/near?n=a%26b");
    assertThat(answer.body()).isEqualTo(json("{n: a&b}"));
    assertThat(answer.statusCode()).isEqualTo(202);
    assertThat(answer.headers().map()).doesNotContainKeys("x-far", "x-node-red-request-node");
  }

  @Test
  void aFailedRunIsAnsweredWithoutItsReason() {
    project.flow("bad", "http-in: {url: /bad, method: post}", FAIL, "http-response:");
    serve();
    HttpResponse<String> answer = server.send("POST", "/bad", "{private");
    assertThat(answer.statusCode()).isEqualTo(500);
    assertThat(answer.body()).isEqualTo("The flow failed. The server's log says why.");
    assertThat(server.logs()).anyMatch(line -> line.contains("flows/bad.yaml:3"));
  }

  @Test
  void aCatchMayAnswerInstead() {
    project.flow(
        "bad",
        "http-in: {url: /bad, method: post}",
        FAIL,
        "catch:",
        "http-response: {statusCode: 422}");
    serve();
    assertThat(server.send("POST", "/bad", "{").statusCode()).isEqualTo(422);
  }

  @Test
  void aRequestThatNobodyAnswersTimesOut() {
    project.put("sluice.yaml", "http: {timeout: 100ms}").flow("mute", "http-in: {url: /mute/:key}");
    serve();
    assertThat(server.get("/mute/s3cret").statusCode()).isEqualTo(504);
    await().until(() -> server.logs().toString().contains("GET /mute/:key: No answer came"));
  }
}
