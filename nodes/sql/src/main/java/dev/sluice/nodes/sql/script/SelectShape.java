package dev.sluice.nodes.sql.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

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

  private static final Set<String> NOT_IN_UNION =
      Set.of(
          "union",
          "intersect",
          "except",
          "minus",
          "rollup",
          "fetch",
          "for",
          "lock",
          "procedure",
          "into");

  private final List<Token> tokens;

  /** The code outside all brackets. */
  private final List<Token> outermost = new ArrayList<>();

  SelectShape(List<Token> tokens) {
    this.tokens = tokens;
    int depth = 0;
    for (Token token : tokens) {
      depth -= token.is(")") || token.is("]") ? 1 : 0;
      if (depth == 0 && token.isCode()) {
        outermost.add(token);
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

  /** Whether it, or a subquery, starts with WITH. */
  public boolean hasCommonTable() {
    List<Token> code = tokens.stream().filter(Token::isCode).toList();
    return IntStream.range(0, code.size())
        .anyMatch(i -> code.get(i).is("with") && (i == 0 || code.get(i - 1).is("(")));
  }

  /** Whether a LIMIT clause may be added at the end. Brackets around the whole may hide one. */
  public boolean takesLimit() {
    return hasAny(Set.of("select")) && !hasAny(AFTER_ORDER);
  }

  /**
   * The FROM of a MariaDB select that gives the same rows as part of a union, with a constant as a
   * further column. No mark may reach its columns, whose types would then depend on the values.
   */
  Optional<Token> unionCut() {
    int from = 1;
    while (from < outermost.size() && !endsColumns(from)) {
      from++;
    }
    boolean plain =
        key(0).equals("select")
            && key(from).equals("from")
            && !hasAny(NOT_IN_UNION)
            && (takesLimit() || hasAny(Set.of("limit")))
            && tokens.stream().noneMatch(SelectShape::hasHiddenEffect);
    return plain && marksOnlyFilter(outermost.get(from))
        ? Optional.of(outermost.get(from))
        : Optional.empty();
  }

  /** A user variable, or a comment that the server runs. */
  private static boolean hasHiddenEffect(Token token) {
    String text = token.text();
    return (token.kind() != Token.Kind.MARK && text.startsWith("@"))
        || text.startsWith("/*!")
        || text.startsWith("/*M!");
  }

  /** Whether each mark stands in the condition of a join, or after WHERE. */
  private boolean marksOnlyFilter(Token from) {
    int where =
        outermost.stream()
            .filter(token -> token.is("where"))
            .mapToInt(Token::offset)
            .max()
            .orElse(Integer.MAX_VALUE);
    return tokens.stream()
        .filter(token -> token.kind() == Token.Kind.MARK)
        .allMatch(
            mark ->
                mark.offset() > where
                    || (mark.offset() > from.offset() && outermost.contains(mark)));
  }

  private boolean hasAny(Set<String> keys) {
    return outermost.stream().map(Token::key).anyMatch(keys::contains);
  }

  private String key(int index) {
    return index < outermost.size() ? outermost.get(index).key() : "";
  }
}
