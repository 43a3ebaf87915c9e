package dev.sluice.nodes.sql.script;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** What the words of a select tell, without asking a database. */
public final class SelectShape {
  private static final Set<String> AFTER_COLUMNS =
      Set.of("from", "where", "order", "union", "intersect", "except");
  private static final Set<String> BEFORE_WILDCARD = Set.of("select", "distinct", "all", ",", ".");
  private static final Set<String> AFTER_WILDCARD = Set.of("from", ",");

  /** Functions of DuckDB that can give several columns. */
  private static final Set<String> EXPANDING = Set.of("columns", "unnest");

  private static final Set<String> AFTER_ORDER =
      Set.of("limit", "offset", "fetch", "for", "lock", "procedure", "into");

  /** The keys of the code outside all brackets. */
  private final List<String> outermost = new ArrayList<>();

  SelectShape(List<Token> tokens) {
    int depth = 0;
    for (Token token : tokens) {
      depth -= token.is(")") || token.is("]") ? 1 : 0;
      if (depth == 0 && token.isCode()) {
        outermost.add(token.key());
      }
      depth += token.is("(") || token.is("[") ? 1 : 0;
    }
  }

  /** A number of columns that the result cannot exceed, if the text shows one. */
  public OptionalInt mostColumns() {
    if (!key(0).equals("select")) {
      return OptionalInt.empty();
    }
    int columns = 1;
    for (int i = 1; i < outermost.size() && !endsColumns(i); i++) {
      if (isWildcard(i) || EXPANDING.contains(key(i))) {
        return OptionalInt.empty();
      }
      columns += key(i).equals(",") ? 1 : 0;
    }
    return OptionalInt.of(columns);
  }

  /** The words also occur in {@code is distinct from}, and as names after a point or AS. */
  private boolean endsColumns(int index) {
    return AFTER_COLUMNS.contains(key(index))
        && !Set.of("distinct", ".", "as").contains(key(index - 1));
  }

  private boolean isWildcard(int index) {
    return key(index).equals("*")
        && (BEFORE_WILDCARD.contains(key(index - 1)) || AFTER_WILDCARD.contains(key(index + 1)));
  }

  /** Whether a LIMIT clause may be added at the end. */
  public boolean takesLimit() {
    return outermost.stream().noneMatch(AFTER_ORDER::contains);
  }

  private String key(int index) {
    return index < outermost.size() ? outermost.get(index) : "";
  }
}
