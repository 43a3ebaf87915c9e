package dev.sluice.nodes.network.pages;

import dev.sluice.api.FlowException;
import dev.sluice.api.option.Selector;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import dev.sluice.nodes.network.client.JsonService;
import dev.sluice.nodes.network.client.Urls;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Fetches one page after another. One thread at a time calls it. */
final class Pager {

  private final Selector records;
  private final Paging paging;
  private final List<Part> mayLack;
  private final FirstRequest first;
  private final JsonService service;

  /** Digests, since a cursor may be long. */
  private final Set<UUID> tokensUsed = new HashSet<>();

  private @Nullable Object token;
  private @Nullable UUID lastRecords;
  private long pages;
  private long rows;
  private boolean ended;

  Pager(HttpPages options, FirstRequest first, JsonService service) {
    this.records = options.records();
    this.paging = options.paging();
    this.mayLack = options.mayLack();
    this.first = first;
    this.service = service;
    token = paging.firstToken();
  }

  /** Goes on after so many pages and rows. A null token is the end. */
  void resume(@Nullable Object next, long pagesRead, long rowsRead) {
    token = next;
    ended = next == null;
    pages = pagesRead;
    rows = rowsRead;
  }

  boolean hasMore() {
    return !ended;
  }

  /** That of the next page. */
  @Nullable Object token() {
    return token;
  }

  long pages() {
    return pages;
  }

  long rows() {
    return rows;
  }

  /** The next page's records, perhaps none. Blocks. */
  List<?> next() {
    try {
      refuseEndlessPaging();
      JsonService.Reply page = fetch();
      List<?> found = page.isEmpty() ? List.of() : recordsIn(page.json());
      refuseRepeatedPage(found);
      Object following = paging.tokenAfter(token, page, found.size());
      if (following == null && pages == 0 && !found.isEmpty()) {
        refuseUnprovenEnd(page.json());
      }
      resume(following, pages + 1, rows + found.size());
      return found;
    } catch (FlowException e) {
      throw new PageFailure(pages + 1, e, hintFor(e));
    }
  }

  /** A path that has led to a second page is spelt right, so only the first can leave a doubt. */
  private void refuseUnprovenEnd(@Nullable Object firstPage) {
    Selector ending = paging.hasMore() == null ? paging.next() : paging.hasMore();
    Part part = paging.hasMore() == null ? Part.NEXT : Part.HAS_MORE;
    if (ending != null && !mayLack.contains(part) && ending.isMissingIn(firstPage)) {
      throw part.missingIn(firstPage);
    }
  }

  private String hintFor(FlowException failure) {
    boolean maybePastTheEnd = "404".equals(failure.code()) && pages > 0 && paging.counts();
    return maybePastTheEnd ? " If that is how the service ends, set paging's hasMore." : "";
  }

  private void refuseEndlessPaging() {
    if (pages >= paging.maxPages()) {
      throw new FlowException("There are more pages than paging's maxPages allows.");
    }
    if (!paging.counts() && !tokensUsed.add(digest(token))) {
      String what = paging.followsLinks() ? "link" : "cursor";
      throw new FlowException(
          "The service has repeated a "
              + what
              + ", so its pages would never end. If it does so on the last page, set paging's hasMore.");
    }
  }

  private void refuseRepeatedPage(List<?> found) {
    UUID before = lastRecords;
    lastRecords = found.isEmpty() ? null : digest(found);
    if (before != null && before.equals(lastRecords)) {
      throw new FlowException(
          "It repeats the page before. Check the name in paging's parameter, or set its hasMore.");
    }
  }

  private static UUID digest(@Nullable Object value) {
    return UUID.nameUUIDFromBytes(Json.write(value).getBytes(StandardCharsets.UTF_8));
  }

  private JsonService.Reply fetch() {
    if (paging.followsLinks() && token instanceof String link) {
      return service.ask(URI.create(link), null);
    }
    Map<String, Object> parameters = paging.parameters(token);
    if (first.body() != null) {
      Map<String, Object> body = Values.copyObject(first.body());
      parameters.forEach((path, value) -> put(body, path, value));
      return service.ask(first.url(), body);
    }
    URI url = first.url();
    for (Map.Entry<String, Object> parameter : parameters.entrySet()) {
      url = Urls.withParameter(url, parameter.getKey(), Values.text(parameter.getValue()));
    }
    return service.ask(url, null);
  }

  private static void put(Map<String, Object> object, String path, Object value) {
    String[] keys = path.split("\\.", 2);
    if (keys.length == 1) {
      object.put(path, value);
    } else if (object.computeIfAbsent(keys[0], key -> new LinkedHashMap<>())
        instanceof Map<?, ?> inner) {
      put(Values.object(inner), keys[1], value);
    } else {
      throw new FlowException(
          "The body's \"" + keys[0] + "\" is no object, so it cannot take \"" + keys[1] + "\".");
    }
  }

  /** A page without its list may be an error with status 200, which must not pass for the end. */
  private List<?> recordsIn(@Nullable Object json) {
    Object found = records.select(json);
    if (found instanceof List<?> list && !list.isEmpty()) {
      return list;
    }
    boolean missing = records.isMissingIn(json);
    if (mayLack.contains(Part.RECORDS) && (missing || found == null)) {
      return List.of();
    }
    if (missing) {
      throw Part.RECORDS.missingIn(json);
    }
    if (found instanceof List<?> empty) {
      return empty;
    }
    throw new FlowException(
        "\"records\" leads to no list."
            + Part.describeFields(json)
            + " Write a path such as $.data, and mayLack: [records] if an empty page has null there.");
  }

  /** Keeps the code of its cause, for {@code onError} steps to test. */
  private static final class PageFailure extends FlowException {
    private static final long serialVersionUID = 1L;
    private final @Nullable String code;

    PageFailure(long page, FlowException cause, String hint) {
      super("page " + page + ": " + cause.getMessage() + hint, cause, cause.isPassing());
      code = cause.code();
    }

    @Override
    public @Nullable String code() {
      return code;
    }
  }
}
