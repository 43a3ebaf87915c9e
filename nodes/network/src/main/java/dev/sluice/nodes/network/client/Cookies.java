package dev.sluice.nodes.network.client;

import dev.sluice.api.value.Values;
import dev.sluice.expressions.Percent;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.nodes.network.http.HeaderList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The cookies of one call: those of the message, for its first host, and those that redirects set.
 */
final class Cookies {
  private final String origin;
  private final Map<String, String> given = new LinkedHashMap<>();
  private final CookieManager received = new CookieManager();

  Cookies(URI url, HeaderList headers, @Nullable Object ofMessage) {
    this.origin = Urls.origin(url);
    given.putAll(pairs(Values.text(headers.get("Cookie"))));
    headers.remove("Cookie");
    if (ofMessage instanceof Map<?, ?> cookies) {
      Values.object(cookies).forEach(this::give);
    }
  }

  private void give(String name, @Nullable Object cookie) {
    Map<?, ?> options =
        cookie instanceof Map<?, ?> object ? object : Collections.singletonMap("value", cookie);
    if (!JavaScript.isNullish(options.get("value"))) {
      String value = JavaScript.toText(options.get("value"));
      given.put(name, Boolean.FALSE.equals(options.get("encode")) ? value : Percent.encode(value));
    }
  }

  /** The value of the Cookie header. Empty if there is none to send. */
  String headerFor(URI url) {
    Map<String, String> cookies =
        new LinkedHashMap<>(Urls.origin(url).equals(origin) ? given : Map.of());
    try {
      received
          .get(url, Map.of())
          .getOrDefault("Cookie", List.of())
          .forEach(cookie -> cookies.putAll(pairs(cookie)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return cookies.entrySet().stream()
        .map(cookie -> cookie.getKey() + "=" + cookie.getValue())
        .collect(Collectors.joining("; "));
  }

  void receive(URI url, List<String> setCookies) {
    List<String> plain = setCookies.stream().map(Cookies::withExpiry).toList();
    try {
      received.put(url, Map.of("Set-Cookie", plain));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Given a Max-Age alone, the JDK would answer in a syntax that no server reads any more. */
  private static String withExpiry(String setCookie) {
    boolean expires = setCookie.toLowerCase(Locale.ROOT).contains("expires=");
    return expires ? setCookie : setCookie + "; Expires=Fri, 31 Dec 9999 00:00:00 GMT";
  }

  /**
   * Set-Cookie headers as {@code msg.responseCookies} has them: by name, each with its attributes
   * and value.
   */
  static Map<String, Object> describe(List<String> setCookies) {
    Map<String, Object> cookies = new LinkedHashMap<>();
    for (String header : setCookies) {
      Map<String, Object> attributes = new LinkedHashMap<>(pairs(header));
      attributes.replaceAll(
          (name, value) -> decode(Values.text(value).replaceFirst("^\"(.*)\"$", "$1")));
      attributes.keySet().stream()
          .findFirst()
          .ifPresent(
              name -> {
                attributes.put("value", attributes.remove(name));
                cookies.put(name, attributes);
              });
    }
    return cookies;
  }

  private static Map<String, String> pairs(String header) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String pair : header.split(";", -1)) {
      int equals = pair.indexOf('=');
      if (equals > 0) {
        pairs.putIfAbsent(pair.substring(0, equals).strip(), pair.substring(equals + 1).strip());
      }
    }
    return pairs;
  }

  private static String decode(String value) {
    try {
      return URLDecoder.decode(value.replace("+", "%2B"), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return value;
    }
  }
}
