package dev.sluice.nodes.network.client;

import dev.sluice.api.FlowException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;

/** A call without an answer. Its code is the one that Node.js gives, as flows test for those. */
final class Unanswered extends FlowException {
  private static final long serialVersionUID = 1L;

  private final String code;

  private record Fault(String code, String reason) {}

  Unanswered(String target, Throwable error) {
    this(target, error, faultOf(error));
  }

  private Unanswered(String target, Throwable error, Fault fault) {
    super("RequestError: " + fault.reason() + " : " + target, error, true);
    this.code = fault.code();
  }

  private static Fault faultOf(Throwable error) {
    if (error instanceof CompletionException && error.getCause() != null) {
      return faultOf(error.getCause());
    }
    if (error instanceof TimeoutException || error instanceof SocketTimeoutException) {
      return new Fault("ETIMEDOUT", "no response from server");
    }
    if (error instanceof ConnectException) {
      return new Fault("ECONNREFUSED", "nothing listens there");
    }
    if (error instanceof NoRouteToHostException) {
      return new Fault("EHOSTUNREACH", "the host cannot be reached");
    }
    if (error instanceof UnknownHostException) {
      return new Fault("ENOTFOUND", "there is no such host");
    }
    if (error instanceof SSLHandshakeException
        && error.getCause() instanceof CertificateException) {
      return new Fault(
          "UNABLE_TO_VERIFY_LEAF_SIGNATURE",
          "the server's certificate is not trusted, has expired or is for another name");
    }
    if (error instanceof SSLException) {
      return new Fault("EPROTO", "TLS failed (" + error.getMessage() + ")");
    }
    if (error instanceof IOException) {
      return new Fault("ECONNRESET", "the server closed the connection");
    }
    if (error instanceof FlowException) {
      return new Fault("ERR_GOT_REQUEST_ERROR", Objects.requireNonNullElse(error.getMessage(), ""));
    }
    // The library's own words may quote the request, with its keys.
    return new Fault("ERR_GOT_REQUEST_ERROR", "the answer is not valid HTTP");
  }

  /** Whether asking again soon may help. */
  boolean isWorthRepeating() {
    return code.startsWith("ECONN")
        || Set.of("ETIMEDOUT", "EHOSTUNREACH", "ENOTFOUND").contains(code);
  }

  @Override
  public String code() {
    return code;
  }
}
