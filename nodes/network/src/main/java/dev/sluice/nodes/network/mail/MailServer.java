package dev.sluice.nodes.network.mail;

import dev.sluice.api.FlowException;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.value.Values;
import dev.sluice.nodes.network.link.NetworkFault;
import dev.sluice.nodes.network.tls.Tls;
import dev.sluice.nodes.network.tls.TlsConfig;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Service;
import jakarta.mail.Session;
import jakarta.mail.util.StreamProvider;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.eclipse.angus.mail.util.MailStreamProvider;

/** Connects to an account's server, and words what goes wrong there. */
final class MailServer {
  static {
    // Else the library searches all jars for it, several times for each mail.
    System.setProperty(StreamProvider.class.getName(), MailStreamProvider.class.getName());
  }

  private final String name;
  private final Account account;
  private final Session session;

  /** Reads the certificates. */
  MailServer(String name, Account account, NodeContext context) {
    this.name = name;
    this.account = account;
    Tls tls = Objects.requireNonNullElse(TlsConfig.load(account.tls(), context), Tls.USUAL);
    boolean upgrades = !account.scheme().endsWith("s") && !account.unencrypted();
    String millis = Long.toString(account.timeout().toMillis());
    String prefix = "mail." + account.scheme() + ".";
    Properties settings = new Properties();
    for (String timeout : List.of("connectiontimeout", "timeout", "writetimeout")) {
      settings.put(prefix + timeout, millis);
    }
    settings.put(prefix + "starttls.enable", upgrades);
    settings.put(prefix + "starttls.required", upgrades);
    settings.put(prefix + "socketFactory", PromptSockets.UNENCRYPTED);
    settings.put(prefix + "ssl.socketFactory", new PromptSockets(tls.context().getSocketFactory()));
    settings.put(prefix + "ssl.checkserveridentity", tls.verifies());
    // Else a refused certificate is tried again with Java's own authorities.
    settings.put(prefix + "socketFactory.fallback", false);
    // Else fetching a message marks it as read.
    settings.put(prefix + "peek", true);
    settings.put(prefix + "partialfetch", false);
    session = Session.getInstance(settings);
  }

  Session session() {
    return session;
  }

  String protocol() {
    return account.scheme();
  }

  <T extends Service> T connect(T service) throws MessagingException {
    service.connect(account.host(), account.port(), account.user(), account.password());
    return service;
  }

  /** Logs in and out. */
  void test() {
    try {
      boolean sends = protocol().startsWith("smtp");
      close(connect(sends ? session.getTransport(protocol()) : session.getStore(protocol())));
    } catch (MessagingException e) {
      throw unavailable(e);
    }
  }

  /** A fault of the server or the settings, and so of no message. */
  FlowException unavailable(MessagingException cause) {
    return FlowException.passing(this + ": " + reason(cause) + ".", cause);
  }

  private String reason(MessagingException cause) {
    if (cause instanceof AuthenticationFailedException) {
      return "the server refuses the login. Check user and password";
    }
    if (Values.text(cause.getMessage()).contains("STARTTLS")) {
      return "the server offers no STARTTLS. Use its port for %ss://, or set unencrypted: true on a network that you trust"
          .formatted(account.scheme());
    }
    return NetworkFault.explain(cause).strip();
  }

  static void close(Service service) {
    try {
      service.close();
    } catch (MessagingException ignored) {
      // The socket is closed all the same.
    }
  }

  @Override
  public String toString() {
    return "connection \"" + name + "\" (" + account + ")";
  }
}
