package dev.sluice.server;

import static dev.sluice.server.TestServer.JSON;
import static dev.sluice.server.TestServer.TYPE;
import static dev.sluice.server.TestServer.json;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class HttpInTest extends ServerTestBase {

  private void serveEcho(String options) {
    project.flow("echo", "http-in: {url: /echo, " + options + "}", "http-response:");
    serve();
  }

  private HttpResponse<String> post(byte[] body, String... headers) {
    return server.start("POST", "/echo", body, headers).join();
  }

  private static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  @Test
  void theQueryIsThePayloadOfAGet() {
    serveEcho("method: get");
    assertThat(server.get("/Echo/?a=1&a=2&b%5Bc%5D=Zo%C3%AB+x&d").body())
        .isEqualTo(json("{a: ['1', '2'], b: {c: Zoë x}, d: ''}"));
    assertThat(server.get("/echo?a" + "%5Bb%5D".repeat(40) + "=1").statusCode()).isEqualTo(400);
  }

  @Test
  void theRequestTellsItsParametersHeadersAndCookies() {
    project.flow("seen", "http-in: {url: '/a/:name/:more?'}", payloadFrom("req"), "http-response:");
    serve();
    assertThat(server.get("/a/x%2Fy", "X-Mine", "m", "Cookie", "id=a%20b").body())
        .contains(
            "\"params\":{\"name\":\"x/y\"}", "\"x-mine\":\"m\"", "\"cookies\":{\"id\":\"a b\"}");
    assertThat(server.get("/a/%FF").statusCode()).isEqualTo(400);
  }

  @Test
  void aScriptAsksTheRequestForAHeader() {
    project.flow(
        "ask",
        "http-in: {url: /ask}",
        "function: {func: 'msg.payload = [msg.req.get(\"X-MINE\"), typeof msg.req.header(\"none\")]; return msg'}",
        "http-response:");
    serve();
    assertThat(server.get("/ask", "X-Mine", "m").body()).isEqualTo(json("[m, undefined]"));
  }

  @Test
  void aBodyIsReadByItsType() throws IOException {
    serveEcho("method: post");
    byte[] exact = "{\"id\":9007199254740993,\"name\":\"Zoë\"}".getBytes(UTF_8);
    assertThat(post(exact, TYPE, JSON).body().getBytes(UTF_8)).isEqualTo(exact);
    assertThat(post(gzip(exact), TYPE, JSON, "Content-Encoding", "gzip").body().getBytes(UTF_8))
        .isEqualTo(exact);
    assertThat(post("a=1+2".getBytes(UTF_8), TYPE, "application/x-www-form-urlencoded").body())
        .isEqualTo(json("{a: 1 2}"));
    assertThat(post("Zoë".getBytes(ISO_8859_1), TYPE, "text/plain; charset=latin1").body())
        .isEqualTo("Zoë");
    assertThat(post(new byte[] {-1, -2}, TYPE, "application/pdf").headers().firstValue(TYPE))
        .contains("application/octet-stream");
  }

  @Test
  void aBodyCanStayBytes() {
    serveEcho("method: post, skipBodyParsing: true");
    assertThat(post("{ \"a\" : 1 }".getBytes(UTF_8), TYPE, JSON).body()).isEqualTo("{ \"a\" : 1 }");
  }

  @Test
  void anUploadIsTakenApartAndLosesItsFolders() {
    project.flow(
        "up",
        "http-in: {url: /up, method: post, upload: true}",
        payloadFrom("req"),
        "http-response:");
    serve();
    String form =
        """
        --b
        Content-Disposition: form-data; name="note"

        hello
        --b
        Content-Disposition: form-data; name="file"; filename="../a.csv"
        Content-Type: text/csv

        1,2
        --b--
        """
            .replace("\n", "\r\n");
    String type = "multipart/form-data; boundary=b";
    assertThat(server.send("POST", "/up", form, TYPE, type).body())
        .contains("\"body\":{\"note\":\"hello\"}", "\"originalname\":\"a.csv\"", "\"size\":3");
    assertThat(server.send("POST", "/up", form.substring(0, 70), TYPE, type).statusCode())
        .isEqualTo(400);
  }

  @Test
  void aBadBodyIsRefusedWithTheReason() {
    serveEcho("method: post");
    HttpResponse<String> broken = post("{\"a\":".getBytes(UTF_8), TYPE, JSON);
    assertThat(broken.statusCode()).isEqualTo(400);
    assertThat(broken.body()).contains("JSON").doesNotContain("jackson", "Exception");
    assertThat(post("[".repeat(100_000).getBytes(UTF_8), TYPE, JSON).statusCode()).isEqualTo(400);
    assertThat(post(new byte[1], TYPE, "text/plain; charset=runes").statusCode()).isEqualTo(415);
    assertThat(post(new byte[9], "Content-Encoding", "gzip").statusCode()).isEqualTo(400);
  }

  @Test
  void aBodyPastTheLimitIsRefusedBeforeItIsSentOrOnceItIsUnpacked() throws IOException {
    project.put("sluice.yaml", "http: {maxBodyMegabytes: 1}");
    serveEcho("method: post");
    int limit = 1 << 20;
    assertThat(post(new byte[limit]).body()).hasSize(limit);
    assertThat(server.raw("POST /echo HTTP/1.1", "Host: localhost", "Content-Length: 1048577"))
        .startsWith("HTTP/1.1 413")
        .contains("http.maxBodyMegabytes");
    assertThat(post(gzip(new byte[limit + 1]), "Content-Encoding", "gzip").statusCode())
        .isEqualTo(413);
    assertThat(server.get("/echo", "X-Long", "x".repeat(33_000)).statusCode()).isEqualTo(431);
  }

  @Test
  void betweenFilesTheMoreExactRouteWins() {
    route("a", "/orders/:id", "any");
    route("b", "/orders/new", "new");
    serve();
    assertThat(server.get("/orders/new").body()).isEqualTo("new");
    assertThat(server.get("/orders/7").body()).isEqualTo("any");
    assertThat(server.send("OPTIONS", "/orders/7", "").body()).isEqualTo("GET,HEAD");
    assertThat(server.send("POST", "/orders/7", "").statusCode()).isEqualTo(404);
  }

  @Test
  void aFlowCannotTakeAPathOfSluice() {
    route("a", "/sluice/mine", "taken");
    serve();
    assertThat(server.logs()).anyMatch(line -> line.contains("Choose another path"));
    assertThat(server.get("/sluice/mine").statusCode()).isEqualTo(404);
  }

  @Test
  void requestsAtOnceGetTheirOwnAnswers() {
    serveEcho("method: post");
    List<String> bodies = IntStream.range(0, 200).mapToObj(n -> "request " + n).toList();
    List<CompletableFuture<HttpResponse<String>>> answers =
        bodies.stream().map(body -> server.start("POST", "/echo", body.getBytes(UTF_8))).toList();
    assertThat(answers).map(answer -> answer.join().body()).isEqualTo(bodies);
  }

  @Test
  void requestsSentWithoutWaitingAreAnsweredInOrder() {
    serveEcho("method: get");
    List<String> numbers = IntStream.range(0, 500).mapToObj(Integer::toString).toList();
    String requests =
        numbers.stream()
            .map(n -> "GET /echo?n=" + n + " HTTP/1.1\r\nHost: localhost")
            .collect(Collectors.joining("\r\n\r\n"));
    Matcher answers = Pattern.compile("\"n\":\"(\\d+)").matcher(server.raw(requests));
    assertThat(answers.results().map(answer -> answer.group(1))).isEqualTo(numbers);
  }
}
