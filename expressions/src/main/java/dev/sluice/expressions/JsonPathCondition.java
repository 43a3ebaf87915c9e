package dev.sluice.expressions;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Condition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSONPath as a condition. On a row, it finds and reads columns as double braces do. */
final class JsonPathCondition implements Condition {
  /** One filter on the root, in which every @ names a column. */
  private static final Pattern ROW_FILTER =
      Pattern.compile("\\$\\.?\\[\\?\\((?:[^$?@]|@\\.[\\p{L}_]|@\\[_)*+");

  private static final Pattern COLUMN =
      Pattern.compile(
          "@(?:\\.([^\\s.\\[\\]()=<>!&|,]+)|\\[['\"]([^'\"]*)['\"]\\])(\\s*[<>]=?\\s*['\"])?");
  private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

  /** A column that the filter names, and whether it is ordered against text there. */
  private record Mention(String name, ItemField field, boolean asText) {}

  private final JsonPathSelector path;
  private final List<Mention> mentions = new ArrayList<>();

  JsonPathCondition(String raw) {
    path = JsonPathSelector.compile(raw);
    String source = JsonPathSyntax.checked(raw);
    String bare = Blanks.withoutQuoted(source);
    if (bare.endsWith(")]") && ROW_FILTER.matcher(bare).matches()) {
      for (Matcher column = COLUMN.matcher(source); column.find(); ) {
        if (bare.charAt(column.start()) == '@') {
          String name = Objects.requireNonNullElse(column.group(1), column.group(2));
          mentions.add(
              new Mention(name, new ItemField(new Constant(name)), column.group(3) != null));
        }
      }
    }
  }

  @Override
  public boolean test(Message message, Scope scope, @Nullable Object item) {
    return path.selectsSomething(item instanceof RowItem row ? visible(row, message, scope) : item);
  }

  private Map<String, Object> visible(RowItem row, Message message, Scope scope) {
    if (mentions.isEmpty()) {
      return row.toObject();
    }
    Map<String, Object> cells = new HashMap<>();
    for (Mention mention : mentions) {
      Object cell = mention.field().evaluate(message, scope, row);
      // Jayway holds "12" > 5 to be false, which would drop every row of a CSV file.
      if (cell instanceof String text
          && !mention.asText()
          && PLAIN_NUMBER.matcher(text).matches()
          && row.layout().isUntyped(mention.name())) {
        cell = Numbers.parse(text).orElse(null);
      }
      // An empty cell is a missing key, so that [?(@.fax)] asks whether there is a value.
      if (cell != null) {
        cells.put(mention.name(), cell);
      }
    }
    return cells;
  }
}
