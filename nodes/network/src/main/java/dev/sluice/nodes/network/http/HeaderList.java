package dev.sluice.nodes.network.http;

import dev.sluice.api.http.Header;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The headers of a request or an answer. Names keep their spelling, and match in any case. */
public final class HeaderList {
  private final List<Header> list = new ArrayList<>(4);

  public HeaderList putAll(Map<String, Object> byName) {
    byName.forEach(this::put);
    return this;
  }

  /**
   * Replaces a header. An array gives a line for each element, and null none. How the body is
   * framed is not the flow's business.
   */
  public void put(String name, @Nullable Object value) {
    if (name.equalsIgnoreCase("Content-Length") || name.equalsIgnoreCase("Transfer-Encoding")) {
      return;
    }
    remove(name);
    for (Object element : Values.elements(Undefined.toNull(value))) {
      add(new Header(name, JavaScript.toText(element)));
    }
  }

  public void add(Header header) {
    list.add(header);
  }

  public void remove(String name) {
    list.removeIf(header -> header.is(name));
  }

  public @Nullable String get(String name) {
    for (Header header : list) {
      if (header.is(name)) {
        return header.value();
      }
    }
    return null;
  }

  public List<Header> list() {
    return list;
  }
}
