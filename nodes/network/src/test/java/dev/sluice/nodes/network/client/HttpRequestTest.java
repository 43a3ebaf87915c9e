package dev.sluice.nodes.network.client;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.api.Message;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import dev.sluice.engine.run.DeployType;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.flows.TestRuntime;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpRequestTest {
  private final List<HttpServer> servers = new ArrayList<>();
  private TestProject project;
  private TestRuntime runtime;
  private String base;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    project = new TestProject(home);
    base = serve();
  }

  @AfterEach
  void stop() {
    if (runtime != null) {
      runtime.close();
    }
    servers.forEach(server -> server.stop(0));
  }

  private String serve() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", HttpRequestTest::echo);
    server.createContext("/silent", exchange -> {});
    server.createContext(
        "/move",
        exchange -> {
          exchange.getResponseHeaders().add("Location", exchange.getRequestURI().getQuery());
          exchange.getResponseHeaders().add("Set-Cookie", "visit=a%20b; Path=/; Max-Age=60");
          reply(exchange, 303, "");
        });
    server.createContext(
        "/digest",
        exchange -> {
          exchange
              .getResponseHeaders()
              .add("WWW-Authenticate", "Digest realm=\"shop\", nonce=\"n1\"");
          String expected = md5(md5("bob:shop:tr0ub4dor") + ":n1:" + md5("GET:/digest"));
          reply(
              exchange,
              String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
                      .contains(expected)
                  ? 200
                  : 401,
              "{}");
        });
    server.createContext(
        "/loop",
        exchange -> {
          exchange.getResponseHeaders().add("Location", "loop");
          reply(exchange, 302, "");
        });
    server.createContext("/packed", HttpRequestTest::replyInPackedLatin1);
    server.createContext(
        "/huge",
        exchange -> {
          exchange.sendResponseHeaders(200, 1L << 30);
          exchange.getResponseBody().write(new byte[10_000]);
          exchange.getResponseBody().flush();
        });
    server.start();
    servers.add(server);
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private static String md5(String text) {
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("MD5").digest(text.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  private static void echo(HttpExchange exchange) throws IOException {
    Map<String, Object> seen = new HashMap<>();
    exchange
        .getRequestHeaders()
        .forEach(
            (name, values) -> seen.put(name.toLowerCase(Locale.ROOT), String.join("|", values)));
    seen.put("call", exchange.getRequestMethod() + " " + exchange.getRequestURI());
    seen.put("body", new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
    exchange.getResponseHeaders().add("X-Answer", "yes");
    reply(exchange, 200, Json.write(seen));
  }

  private static void replyInPackedLatin1(HttpExchange exchange) throws IOException {
    exchange.getResponseHeaders().add("Content-Type", "application/json; charset=ISO-8859-1");
    exchange.getResponseHeaders().add("Content-Encoding", "gzip");
    exchange.sendResponseHeaders(200, 0);
    try (OutputStream out = new GZIPOutputStream(exchange.getResponseBody())) {
      out.write("{\"name\":\"Zoë\"}".getBytes(StandardCharsets.ISO_8859_1));
    }
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
    }
  }

  private Message call(String options, String message) {
    runtime = runtime == null ? new TestRuntime(project) : runtime;
    return runtime
        .between("http-request: {ret: obj, " + options.replace("BASE", base) + "}")
        .send(message.replace("BASE", base))
        .next("out");
  }

  private Map<String, Object> seen(String options, String message) {
    return Values.object((Map<?, ?>) call(options, message).payload());
  }

  @Test
  void aValueInTheUrlStaysData() {
    assertThat(
            seen(
                "url: 'BASE/{{{dir}}}/{{name}}?q={{name}}', paytoqs: query",
                "{dir: a/b, name: 'x/y&z=ü 5%', payload: {n: [1, 2], t: a b}}"))
        .containsEntry(
            "call",
            "GET /a/b/x%2Fy%26z%3D%C3%BC%205%25?q=x%2Fy%26z%3D%C3%BC%205%25&n=1&n=2&t=a%20b");
  }

  @Test
  void aUrlIsTakenAsABrowserTakesIt() {
    assertThat(seen("url: 'BASE/[a] b?f[n]=5%#top'", "{}"))
        .containsEntry("call", "GET /%5Ba%5D%20b?f[n]=5%25");
    assertThat(seen("url: 'BASE/move?../../x/./y'", "{}")).containsEntry("call", "GET /x/y");
  }

  @Test
  void thePayloadIsSentAsItsContentTypeSays() {
    String post = "method: use, url: BASE";
    assertThat(seen(post, "{method: put, payload: {a: 1.50}}"))
        .containsEntry("call", "PUT /")
        .containsEntry("content-type", "application/json");
    assertThat(seen(post, "{method: post, payload: Zoë}"))
        .containsEntry("body", "Zoë")
        .doesNotContainKey("content-type");
    assertThat(
            seen(
                post,
                "{method: post, payload: {a: b c}, headers: {content-type: application/x-www-form-urlencoded}}"))
        .containsEntry("body", "a=b%20c");
    Map<String, Object> upload =
        seen(
            post,
            "{method: post, payload: {f: {value: hi, options: {filename: a.csv}}}, headers: {Content-Type: multipart/form-data}}");
    assertThat(upload.get("content-type")).asString().startsWith("multipart/form-data; boundary=");
    assertThat(upload).containsKey("content-length");
    assertThat(upload.get("body"))
        .asString()
        .contains("name=\"f\"; filename=\"a.csv\"", "text/csv", "\r\n\r\nhi\r\n");
  }

  @Test
  void theNodesHeadersWinAndAnAnswersAreNotSentOn() {
    String rules =
        "headers: [{keyType: Accept, valueType: text/csv}, {keyValue: X-Topic, valueType: msg, valueValue: topic}]";
    assertThat(
            seen(
                "url: BASE, " + rules,
                "{topic: t, headers: {accept: other, X-Mine: m}, cookies: {id: a;b}}"))
        .containsEntry("accept", "text/csv")
        .containsEntry("x-topic", "t")
        .containsEntry("x-mine", "m")
        .containsEntry("cookie", "id=a%3Bb");
    String step = "http-request: {ret: obj, url: '" + base + "'}";
    assertThat(Values.object((Map<?, ?>) project.run(step, step)))
        .doesNotContainKeys("x-answer", "x-node-red-request-node");
  }

  @Test
  void aRedirectKeepsCookiesButTakesNoKeyToAnotherOrigin() throws IOException {
    String options = "method: POST, authType: bearer, password: tr0ub4dor";
    Message near = call(options, "{url: 'BASE/move?/there', payload: x}");
    assertThat(near.get("responseUrl")).isEqualTo(base + "/there");
    assertThat(near.get("redirectList"))
        .isEqualTo(
            yaml("[{location: /there, cookies: {visit: {Path: /, Max-Age: '60', value: a b}}}]"));
    assertThat(Values.object((Map<?, ?>) near.payload()))
        .containsEntry("call", "GET /there")
        .containsEntry("authorization", "Bearer tr0ub4dor")
        .containsEntry("cookie", "visit=a%20b");
    assertThat(seen(options, "{url: 'BASE/move?" + serve() + "/far', headers: {X-Api-Key: k}}"))
        .containsEntry("call", "GET /far")
        .doesNotContainKeys("authorization", "x-api-key");
    assertThat(call(options, "{url: 'BASE/move?/there', followRedirects: false}").get("statusCode"))
        .isEqualTo(303L);
  }

  @Test
  void logsIn() {
    assertThat(seen("url: BASE, user: bob, password: tr0ub4dor", "{}"))
        .containsEntry("authorization", "Basic Ym9iOnRyMHViNGRvcg==");
    assertThat(
            call("url: BASE/digest, authType: digest, user: bob, password: tr0ub4dor", "{}")
                .get("statusCode"))
        .isEqualTo(200L);
    assertThat(
            call("url: BASE/digest, authType: digest, user: bob, password: wrong", "{}")
                .get("statusCode"))
        .isEqualTo(401L);
  }

  @Test
  void usesTheProxyOfTheEnvironmentExceptWhereThatSaysNot() throws IOException {
    String other = serve();
    project
        .environment("HTTP_PROXY", serve())
        .environment("no_proxy", "example.org, " + other.substring("http://".length()));
    assertThat(seen("url: BASE/a", "{}")).containsEntry("call", "GET " + base + "/a");
    assertThat(seen("url: '" + other + "/a'", "{}")).containsEntry("call", "GET /a");
  }

  @Test
  void aCallWithoutAnAnswerFailsAndNamesNoKey() {
    assertThat(call("url: BASE/silent", "{requestTimeout: 50}").get("statusCode"))
        .isEqualTo("ETIMEDOUT");
    servers.remove(0).stop(0);
    assertThat(
            project.failure(
                "http-request: {url: '" + base.replace("//", "//bob:pw@") + "/a?key=k3y'}"))
        .endsWith("RequestError: nothing listens there : " + base + "/a");
    assertThat(project.failure("http-request: {url: 'file:///etc/hosts'}"))
        .contains("http or https");
  }

  @Test
  void aValueCannotLeadToAnotherPath() {
    project.flow("main", "http-request: {url: '" + base + "/orders/{{payload}}/lines'}");
    assertThatThrownBy(() -> project.runFlow("main", Map.of(), ".."))
        .hasMessageContaining("another path");
  }

  @Test
  void anAnswerIsUnpackedAndReadInItsCharset() {
    assertThat(seen("url: BASE/packed", "{}")).containsEntry("name", "Zoë");
  }

  @Test
  void anAnswerHasLimits() {
    assertThat(project.failure("http-request: {url: '" + base + "/loop'}"))
        .contains("redirected 21 times");
    assertThat(project.failure("http-request: {url: '" + base + "/huge'}"))
        .contains("larger than 512 MB");
  }

  @Test
  void moreCallsThanConnectionsAllGetTheirOwnAnswers() {
    List<Long> numbers = LongStream.range(0, 300).boxed().toList();
    Object answers =
        project.runOn(
            new ArrayList<>(numbers),
            "split:",
            "http-request: {method: POST, ret: obj, url: '" + base + "'}",
            "join: {mode: auto}");
    assertThat((List<?>) answers)
        .map(answer -> Long.valueOf(Values.text(((Map<?, ?>) answer).get("body"))))
        .isEqualTo(numbers);
  }

  @Test
  void aNodeAsTheEditorSavesItRuns() {
    runtime = new TestRuntime(project);
    String node =
        """
        {id: r, z: t, type: http request, name: '', method: use, ret: bin, paytoqs: false, url: '', tls: '',
         persist: false, proxy: '', insecureHTTPParser: false, authType: '', senderr: false, headers: [], wires: [[out]]}""";
    assertThat(
            runtime.nodes(
                DeployType.FULL,
                "{id: t, type: tab}",
                "{id: in, z: t, type: feed, wires: [[r]]}",
                node,
                "{id: out, z: t, type: probe}"))
        .isEmpty();
    Message answer = runtime.send("{url: '" + base + "', requestTimeout: soon}").next("out");
    assertThat(answer.payload()).isInstanceOf(byte[].class);
    assertThat(project.logs()).singleElement().asString().contains("msg.requestTimeout is ignored");
  }
}
