package dev.sluice.nodes.network.pages;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one message asks for, before any paging parameter.
 *
 * @param withLogin the URL as it was written, perhaps with a user and password
 * @param url without those, and with the node's query
 */
record FirstRequest(
    URI withLogin, URI url, Map<String, Object> headers, @Nullable Map<String, Object> body) {

  /** Hides this request's parameters in a link that repeats them, as one of them may be a key. */
  String conceal(String link) {
    List<String> pairs = pairs();
    return Stream.of(link.split("(?<=[?&])|(?=&)", -1))
        .map(part -> pairs.contains(part) ? placeholder(pairs.indexOf(part)) : part)
        .collect(Collectors.joining());
  }

  String reveal(String concealed) {
    String link = concealed;
    List<String> pairs = pairs();
    for (int i = 0; i < pairs.size(); i++) {
      link = link.replace(placeholder(i), pairs.get(i));
    }
    return link;
  }

  private List<String> pairs() {
    return url.getRawQuery() == null ? List.of() : List.of(url.getRawQuery().split("&", -1));
  }

  /** No URL holds braces. */
  private static String placeholder(int index) {
    return "{" + index + "}";
  }

  /** Leaves the keys out. */
  @Override
  public String toString() {
    return url.getHost();
  }
}
