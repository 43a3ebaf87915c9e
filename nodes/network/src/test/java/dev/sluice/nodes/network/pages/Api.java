package dev.sluice.nodes.network.pages;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.api.value.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A web service on loopback, whose answers a test works out. */
final class Api implements AutoCloseable {

  final List<Request> requests = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  record Request(String method, URI url, Headers headers, String body) {
    String parameter(String name) {
      return Stream.of(Values.text(url.getRawQuery()).split("&"))
          .filter(pair -> pair.startsWith(name + "="))
          .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), StandardCharsets.UTF_8))
          .collect(Collectors.joining(","));
    }

    int number(String name) {
      return parameter(name).isEmpty() ? 0 : Integer.parseInt(parameter(name));
    }
  }

  /** The body's single quotes become double ones. Headers are names and values in turn. */
  record Answer(int status, String body, List<String> headers) {
    static final Answer HANG_UP = status(-1);
    static final Answer SILENCE = status(0);

    static Answer json(String body, String... headers) {
      return new Answer(200, body, List.of(headers));
    }

    static Answer status(int status, String... headers) {
      return new Answer(status, "", List.of(headers));
    }
  }

  Api(Function<Request, Answer> service) {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", exchange -> reply(exchange, service.apply(note(exchange))));
    server.start();
  }

  /** Gives these answers in turn, and the last from then on. */
  static Api inTurn(Answer... answers) {
    AtomicInteger asked = new AtomicInteger();
    return new Api(request -> answers[Math.min(asked.getAndIncrement(), answers.length - 1)]);
  }

  /** An array of the records from one id up to, but not including, another. */
  static String records(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(id -> "{'id':" + id + "}")
        .collect(Collectors.joining(",", "[", "]"));
  }

  private Request note(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
    Request request =
        new Request(
            exchange.getRequestMethod(),
            exchange.getRequestURI(),
            exchange.getRequestHeaders(),
            body);
    requests.add(request);
    return request;
  }

  private static void reply(HttpExchange exchange, Answer answer) throws IOException {
    if (answer.equals(Answer.SILENCE)) {
      return;
    }
    if (answer.equals(Answer.HANG_UP)) {
      throw new IOException("The server hangs up.");
    }
    for (int i = 0; i < answer.headers().size(); i += 2) {
      exchange.getResponseHeaders().add(answer.headers().get(i), answer.headers().get(i + 1));
    }
    // On a kept connection this server's answers would each wait for an acknowledgement.
    exchange.getResponseHeaders().add("Connection", "close");
    byte[] body = answer.body().replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    try (exchange) {
      exchange.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** The step that reads this service. */
  String step(String path, String options) {
    return "http-pages: {url: '" + url() + path + "', " + options + "}";
  }

  List<String> urls() {
    return requests.stream().map(request -> request.url().toString()).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
