package dev.sluice.server.web;

import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;

/**
 * Guards a server that has no login against web pages from elsewhere. The user's own browser can
 * reach loopback for them, and betrays that only by the Host or the Origin that it sends.
 */
final class Loopback {
  private static final Pattern AUTHORITY =
      Pattern.compile("(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?", Pattern.CASE_INSENSITIVE);
  private static final Pattern SCHEME = Pattern.compile("^https?://");

  private final String ownName;

  /** Nearly all requests bring the same Host. Any thread's last value will do. */
  private String lastAdmitted = "localhost";

  /**
   * Makes a guard.
   *
   * @param ownName what the server was told to listen on, which may be any name of loopback
   */
  Loopback(String ownName) {
    this.ownName = ownName;
  }

  /**
   * Whether a request may come in.
   *
   * @param ownPagesOnly refuses the pages of other servers on this machine too
   */
  boolean admits(HttpFields headers, boolean ownPagesOnly) {
    String host = headers.get(HttpHeader.HOST);
    if (host != null && !host.equals(lastAdmitted)) {
      if (!isLocal(host)) {
        return false;
      }
      lastAdmitted = host;
    }
    String origin = headers.get(HttpHeader.ORIGIN);
    if (origin == null) {
      return true;
    }
    String authority = SCHEME.matcher(origin).replaceFirst("");
    return ownPagesOnly ? authority.equalsIgnoreCase(host) : isLocal(authority);
  }

  private boolean isLocal(String authority) {
    return AUTHORITY.matcher(authority).matches()
        || authority.replaceFirst(":\\d+$", "").equalsIgnoreCase(ownName);
  }
}
