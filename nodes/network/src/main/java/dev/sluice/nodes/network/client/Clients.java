package dev.sluice.nodes.network.client;

import dev.sluice.api.node.NodeContext;
import dev.sluice.api.value.Values;
import java.net.URI;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.eclipse.jetty.client.Authentication;
import org.eclipse.jetty.client.BasicAuthentication;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.HttpProxy;
import org.eclipse.jetty.client.WWWAuthenticationProtocolHandler;
import org.eclipse.jetty.http.HttpCookieStore;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/**
 * The connections that a flow file's calls share. Further calls to a host wait for one of its
 * connections.
 */
final class Clients implements AutoCloseable {
  private static final int CONNECTIONS_PER_HOST = 64;

  /** Servers commonly close a connection after five idle seconds, and a call must not race them. */
  private static final long KEPT_MILLIS = 4000;

  private static final int MAX_HEADER_BYTES = 64 << 10;

  private final Function<String, Object> environment;
  private final Map<Boolean, HttpClient> byStrictness = new HashMap<>();

  static Clients of(NodeContext context) {
    return context.shared(Clients.class, () -> new Clients(context::environment));
  }

  private Clients(Function<String, Object> environment) {
    this.environment = environment;
  }

  HttpClient get(boolean checksCertificates) {
    return byStrictness.computeIfAbsent(checksCertificates, this::start);
  }

  private HttpClient start(boolean checksCertificates) {
    HttpClient client = new HttpClient();
    QueuedThreadPool threads = new QueuedThreadPool(32, 2);
    threads.setName("sluice-call");
    threads.setDaemon(true);
    client.setExecutor(threads);
    client.setScheduler(new ScheduledExecutorScheduler("sluice-call-clock", true));
    client.setSslContextFactory(new SslContextFactory.Client(!checksCertificates));
    client.setMaxConnectionsPerDestination(CONNECTIONS_PER_HOST);
    client.setMaxRequestsQueuedPerDestination(Integer.MAX_VALUE);
    client.setIdleTimeout(KEPT_MILLIS);
    client.setDestinationIdleTimeout(TimeUnit.MINUTES.toMillis(1));
    client.setMaxRequestHeadersSize(MAX_HEADER_BYTES);
    client.setMaxResponseHeadersSize(MAX_HEADER_BYTES);
    client.setDefaultRequestContentType(null);
    client.setUserAgentField(new HttpField("User-Agent", "Sluice"));
    // Calls of different users pass through here, so it remembers nothing.
    client.setHttpCookieStore(new HttpCookieStore.Empty());
    client.setFollowRedirects(false);
    addProxy(client, "http");
    addProxy(client, "https");
    LifeCycle.start(client);
    client.getProtocolHandlers().remove(WWWAuthenticationProtocolHandler.NAME);
    client.getContentDecoderFactories().clear();
    return client;
  }

  private void addProxy(HttpClient client, String scheme) {
    String address = variable(scheme + "_proxy");
    if (address.isEmpty()) {
      return;
    }
    URI url = Urls.parse(address);
    HttpProxy proxy = new SchemeProxy(url, scheme, variable("no_proxy"));
    client.getProxyConfiguration().addProxy(proxy);
    if (url.getUserInfo() != null) {
      String[] login = url.getUserInfo().split(":", 2);
      String password = login.length == 2 ? login[1] : "";
      client
          .getAuthenticationStore()
          .addAuthentication(
              new BasicAuthentication(
                  proxy.getURI(), Authentication.ANY_REALM, login[0], password));
    }
  }

  private String variable(String name) {
    Object lower = environment.apply(name);
    return Values.text(lower == null ? environment.apply(name.toUpperCase(Locale.ROOT)) : lower);
  }

  @Override
  public void close() {
    byStrictness.values().forEach(client -> LifeCycle.stop(client));
  }
}
