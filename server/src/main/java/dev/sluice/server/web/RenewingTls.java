package dev.sluice.server.web;

import dev.sluice.api.LogLevel;
import dev.sluice.engine.log.LogLine;
import java.security.KeyStore;
import java.util.List;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** TLS that takes up a renewed certificate with the next connection. */
final class RenewingTls extends SslContextFactory.Server {
  private final TlsFiles files;
  private final Consumer<LogLine> log;
  private List<Long> stamp;

  RenewingTls(TlsFiles files, Consumer<LogLine> log) {
    this.files = files;
    this.log = log;
    this.stamp = files.stamp();
    setKeyStore(files.read());
    setKeyStorePassword(files.password());
  }

  @Override
  public SSLEngine newSSLEngine(String host, int port) {
    renewIfChanged();
    return super.newSSLEngine(host, port);
  }

  private synchronized void renewIfChanged() {
    List<Long> now = files.stamp();
    if (now.equals(stamp)) {
      return;
    }
    stamp = now;
    try {
      KeyStore renewed = files.read();
      reload(factory -> factory.setKeyStore(renewed));
      log.accept(new LogLine(LogLevel.INFO, "server", "Took up the new certificate."));
    } catch (Exception e) {
      log.accept(
          new LogLine(LogLevel.WARN, "server", "The old certificate stays. " + e.getMessage()));
    }
  }
}
