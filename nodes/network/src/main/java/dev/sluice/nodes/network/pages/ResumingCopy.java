package dev.sluice.nodes.network.pages;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Scope;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.progress.PagedCopy;
import dev.sluice.api.progress.Position;
import dev.sluice.api.progress.Positions;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A read with {@code commitEvery}. Its position is the next page's token. After the last page it
 * has none, and only the run's success clears it, so a failure of a later step repeats no rows.
 */
final class ResumingCopy implements PagedCopy.Pages {

  private static final String NEXT = "next";
  private static final String PAGES = "pages";
  private static final String ROWS = "rows";

  private final HttpPages options;
  private final FirstRequest first;
  private final Pager pager;
  private final Position position;

  /**
   * Blocks.
   *
   * @param identity tells this copy from the step's others
   */
  ResumingCopy(HttpPages options, FirstRequest first, Pager pager, Object identity, Scope scope) {
    this.options = options;
    this.first = first;
    this.pager = pager;
    Paging paging = options.paging();
    List<Object> variant = List.of(identity, paging.by().name(), Values.text(paging.size()));
    position =
        scope.service(Positions.class).claim("page", options.url().withoutSecrets(), variant);
    if (position.value() instanceof Map<?, ?> stored
        && stored.get(PAGES) instanceof Long pages
        && stored.get(ROWS) instanceof Long rows) {
      pager.resume(ifLink(stored.get(NEXT), first::reveal), pages, rows);
      scope.log(LogLevel.INFO, "Going on after page " + pages + ".");
    }
  }

  private @Nullable Object ifLink(@Nullable Object token, UnaryOperator<String> change) {
    return options.paging().followsLinks() && token instanceof String link
        ? change.apply(link)
        : token;
  }

  @Override
  public void open(Delivery delivery, Consumer<Rows> then) {
    int rows = Objects.requireNonNull(options.commitEvery());
    delivery.blocking(() -> PageRows.of(pager, options, rows, delivery), then);
  }

  @Override
  public void commit() {
    Map<String, @Nullable Object> stored = new LinkedHashMap<>();
    stored.put("value", "after page " + pager.pages());
    stored.put(NEXT, ifLink(pager.token(), first::conceal));
    stored.put(PAGES, pager.pages());
    stored.put(ROWS, pager.rows());
    position.commitAt(stored);
    if (!pager.hasMore()) {
      position.moveTo(null);
    }
  }

  @Override
  public boolean hasMore() {
    return pager.hasMore();
  }
}
