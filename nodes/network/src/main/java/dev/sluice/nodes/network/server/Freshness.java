package dev.sluice.nodes.network.server;

import dev.sluice.api.http.Exchange;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells whether a client's cached copy of an answer is still right. */
final class Freshness {
  private Freshness() {}

  /** The tag that Express gives a body, so that caches stay valid after a move from Node-RED. */
  static String tagOf(byte[] body) {
    try {
      String hash =
          Base64.getEncoder()
              .withoutPadding()
              .encodeToString(MessageDigest.getInstance("SHA-1").digest(body));
      return "W/\"" + Integer.toHexString(body.length) + "-" + hash + "\"";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  static boolean isCached(Exchange exchange, String tag, @Nullable String lastModified) {
    String cacheControl = exchange.header("Cache-Control");
    if (cacheControl != null && cacheControl.contains("no-cache")) {
      return false;
    }
    String known = exchange.header("If-None-Match");
    if (known != null) {
      return known.equals("*")
          || Stream.of(known.split(",", -1)).map(Freshness::strong).anyMatch(strong(tag)::equals);
    }
    String since = exchange.header("If-Modified-Since");
    try {
      return since != null && lastModified != null && !parse(lastModified).isAfter(parse(since));
    } catch (DateTimeException e) {
      return false;
    }
  }

  private static String strong(String tag) {
    return tag.strip().replaceFirst("^W/", "");
  }

  private static OffsetDateTime parse(String date) {
    return OffsetDateTime.parse(date, DateTimeFormatter.RFC_1123_DATE_TIME);
  }
}
