package dev.sluice.nodes.network.client;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.Percent;
import dev.sluice.expressions.nodered.JavaScript;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes URLs of text as people write it, and of objects. */
public final class Urls {
  /**
   * What a browser would escape: characters that no URL can hold, and a percent sign that starts no
   * escape.
   */
  private static final Pattern ILLEGAL =
      Pattern.compile("[^\\w.~:/?#@!$&'()*+,;=%\\[\\]-]+|%(?!\\p{XDigit}{2})");

  private static final Pattern PARTS =
      Pattern.compile("(?s)(?:([a-zA-Z][\\w+.-]*)://)?([^/?#]*)([^#]*).*");

  private static final Pattern ABSOLUTE = Pattern.compile("\\w+://");
  private static final Pattern BRACKETS = Pattern.compile("[\\[\\]]");
  private static final Pattern ABOVE_ROOT = Pattern.compile("^(\\w+://[^/]*)(/\\.\\.(?=/))+");

  private Urls() {}

  /** A URL without a scheme is taken as HTTP. */
  public static URI parse(String text) {
    Matcher parts = PARTS.matcher(text.strip());
    String scheme =
        !parts.matches() || parts.group(1) == null
            ? "http"
            : parts.group(1).toLowerCase(Locale.ROOT);
    try {
      URI url = new URI(scheme + "://" + parts.group(2) + escape(parts.group(3)));
      if (url.getRawAuthority() != null && (scheme.equals("http") || scheme.equals("https"))) {
        return url;
      }
    } catch (URISyntaxException e) {
      // Refused below, without the text, which may hold a key.
    }
    throw new FlowException(
        "The URL is not a valid http or https address, such as https://host/path.");
  }

  /** Where a redirect leads. */
  public static URI resolve(URI base, String location) {
    if (ABSOLUTE.matcher(location).lookingAt()) {
      return parse(location);
    }
    // The JDK would drop the last part of the path before a bare query.
    String reference = location.startsWith("?") ? base.getRawPath() + location : location;
    String resolved = base.resolve(escape(reference)).toString();
    return parse(ABOVE_ROOT.matcher(resolved).replaceFirst("$1"));
  }

  /** A query keeps its brackets, as services expect them in names such as {@code filter[name]}. */
  private static String escape(String pathAndQuery) {
    String[] parts = Percent.encode(pathAndQuery, ILLEGAL).split("\\?", 2);
    String path = Percent.encode(parts[0], BRACKETS);
    return parts.length == 1 ? path : path + "?" + parts[1];
  }

  /** The scheme, host and port. */
  static String origin(URI url) {
    return url.getScheme() + "://" + url.getRawAuthority().replaceFirst(".*@", "");
  }

  /** The URL without its user and password. */
  public static URI anonymous(URI url) {
    return URI.create(origin(url) + pathAndQuery(url));
  }

  static String pathAndQuery(URI url) {
    String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
    return url.getRawQuery() == null ? path : path + "?" + url.getRawQuery();
  }

  /** Adds the fields of an object to the query. */
  public static URI withQuery(URI url, @Nullable Object fields) {
    if (fields != null && !(fields instanceof Map)) {
      throw new FlowException("Invalid payload: only an object can become a query.");
    }
    String added = fields instanceof Map<?, ?> object ? query(Values.object(object)) : "";
    if (added.isEmpty()) {
      return url;
    }
    String before = Values.text(url.getRawQuery());
    String query = before.isEmpty() ? added : before + "&" + added;
    return URI.create(origin(url) + url.getRawPath() + "?" + query);
  }

  /** Sets one parameter of the query, in place of any that has its name. */
  public static URI withParameter(URI url, String name, Object value) {
    String others =
        Stream.of(Values.text(url.getRawQuery()).split("&", -1))
            .filter(
                pair ->
                    !URLDecoder.decode(pair.split("=", 2)[0], StandardCharsets.UTF_8).equals(name))
            .collect(Collectors.joining("&"));
    return withQuery(
        URI.create(origin(url) + url.getRawPath() + "?" + others), Map.of(name, value));
  }

  /** An object as a query or a form. An array repeats its key. */
  static String query(Map<String, Object> fields) {
    StringJoiner query = new StringJoiner("&");
    fields.forEach(
        (name, value) -> {
          for (Object one :
              value instanceof List<?> array ? array : Collections.singletonList(value)) {
            String text = JavaScript.isNullish(one) ? "" : JavaScript.toTextOrJson(one);
            query.add(Percent.encode(name) + "=" + Percent.encode(text));
          }
        });
    return query.toString();
  }
}
