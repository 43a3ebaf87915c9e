package dev.sluice.nodes.network.mail;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import javax.net.SocketFactory;
import javax.net.ssl.SSLSocketFactory;
import org.apache.commons.net.DefaultSocketFactory;

/**
 * Makes sockets that send at once. The end of a mail would otherwise wait some 40 ms for the server
 * to acknowledge the bytes before it, and the library has no setting for that.
 */
final class PromptSockets extends SSLSocketFactory {
  static final SocketFactory UNENCRYPTED =
      new DefaultSocketFactory() {
        @Override
        public Socket createSocket() throws IOException {
          return prompt(super.createSocket());
        }
      };

  private final SSLSocketFactory tls;

  PromptSockets(SSLSocketFactory tls) {
    this.tls = tls;
  }

  private static Socket prompt(Socket socket) throws SocketException {
    socket.setTcpNoDelay(true);
    return socket;
  }

  @Override
  public Socket createSocket(Socket plain, String host, int port, boolean closes)
      throws IOException {
    return tls.createSocket(prompt(plain), host, port, closes);
  }

  @Override
  public Socket createSocket(String host, int port) throws IOException {
    return prompt(tls.createSocket(host, port));
  }

  @Override
  public Socket createSocket(InetAddress host, int port) throws IOException {
    return prompt(tls.createSocket(host, port));
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress own, int ownPort)
      throws IOException {
    return prompt(tls.createSocket(host, port, own, ownPort));
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress own, int ownPort)
      throws IOException {
    return prompt(tls.createSocket(host, port, own, ownPort));
  }

  @Override
  public String[] getDefaultCipherSuites() {
    return tls.getDefaultCipherSuites();
  }

  @Override
  public String[] getSupportedCipherSuites() {
    return tls.getSupportedCipherSuites();
  }
}
