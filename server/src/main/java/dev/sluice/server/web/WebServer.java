package dev.sluice.server.web;

import dev.sluice.api.FlowException;
import dev.sluice.engine.log.LogLine;
import java.io.IOException;
import java.net.BindException;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Jetty, on one port. */
public final class WebServer implements AutoCloseable {
  private static final int MAX_HEADER_BYTES = 32 * 1024;
  private static final int MAX_WAITING_CONNECTIONS = 1024;
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(60);

  private final Server jetty;
  private final ServerConnector connector;

  /** Takes the port. Connections wait until {@link #start}. */
  public WebServer(String host, int port, @Nullable TlsFiles tls, Consumer<LogLine> log) {
    jetty = new Server(new WebThreads());
    jetty.setErrorHandler(WebServer::sayStatus);
    HttpConfiguration configuration = configuration();
    HttpConnectionFactory http = new HttpConnectionFactory(configuration);
    if (tls == null) {
      connector = new ServerConnector(jetty, http);
    } else {
      // It is for the client to judge whether the certificate fits the name that it asked for.
      configuration.addCustomizer(new SecureRequestCustomizer(/* sniHostCheck= */ false));
      connector = new ServerConnector(jetty, new RenewingTls(tls, log), http);
    }
    connector.setHost(host);
    connector.setPort(port);
    connector.setAcceptQueueSize(MAX_WAITING_CONNECTIONS);
    connector.setIdleTimeout(IDLE_TIMEOUT.toMillis());
    jetty.addConnector(connector);
    try {
      connector.open();
    } catch (IOException e) {
      Throwable reason = e.getCause() instanceof BindException cause ? cause : e;
      throw new FlowException(
          "Cannot listen on "
              + host
              + ":"
              + port
              + ": "
              + reason.getMessage()
              + ". Choose another port with --port.",
          e);
    }
  }

  private static HttpConfiguration configuration() {
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setRequestHeaderSize(MAX_HEADER_BYTES);
    http.setMaxResponseHeaderSize(MAX_HEADER_BYTES);
    // Flows see headers as they were sent.
    http.setHeaderCacheCaseSensitive(true);
    // A cache for each connection costs more time than it saves, and much memory.
    http.setHeaderCacheSize(0);
    // Paths are matched as they were sent and name no file, so %2F or // in them is no danger.
    http.setUriCompliance(UriCompliance.UNSAFE);
    return http;
  }

  /** Stands in for Jetty's error page, which shows the insides of exceptions. */
  private static boolean sayStatus(Request request, Response response, Callback callback) {
    Reply.text(response.getStatus(), HttpStatus.getMessage(response.getStatus()))
        .send(response, callback);
    return true;
  }

  public Server jetty() {
    return jetty;
  }

  public int port() {
    return connector.getLocalPort();
  }

  /** The threads for work that may block. */
  public Executor threads() {
    return jetty.getThreadPool();
  }

  public void start(Handler handler) {
    // Only a handler that cannot change is known never to block, and so runs on the selector.
    jetty.setDynamic(false);
    jetty.setHandler(handler);
    try {
      jetty.start();
    } catch (Exception e) {
      throw new FlowException("Cannot start the web server: " + e.getMessage(), e);
    }
  }

  /** Frees the port. The connections that are open go on. */
  public void stopAccepting() {
    connector.close();
  }

  @Override
  public void close() {
    try {
      connector.close();
      jetty.stop();
    } catch (Exception e) {
      throw new FlowException("Cannot stop the web server: " + e.getMessage(), e);
    }
  }
}
