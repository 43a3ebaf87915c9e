package dev.sluice.expressions;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.InvalidPathException;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.Option;
import com.jayway.jsonpath.spi.json.JsonSmartJsonProvider;
import dev.sluice.api.FlowException;
import dev.sluice.api.option.Selector;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSONPath, run by Jayway on plain values. */
final class JsonPathSelector implements Selector {
  // Without this option, "!= null" holds for a key that is missing.
  private static final Configuration CONFIGURATION =
      Configuration.builder()
          .jsonProvider(new PlainValues())
          .options(Option.SUPPRESS_EXCEPTIONS)
          .build();

  private static final Configuration STRICT = CONFIGURATION.setOptions();

  private static final Pattern AGGREGATE = Pattern.compile("(.*)\\.(min|max|sum|avg|stddev)\\(\\)");
  private static final Pattern FUNCTION_WITH_STATE =
      Pattern.compile("\\.\\w+\\([^)]|\\.\\..*\\w\\(");

  private final String source;
  private final JsonPath path;
  private final @Nullable PlainFilter plain;
  private final boolean shareable;
  private final @Nullable String aggregate;

  private JsonPathSelector(String source, @Nullable String aggregate) {
    this.source = source;
    this.aggregate = aggregate;
    path = JsonPath.compile(source);
    plain = aggregate == null ? PlainFilter.of(source).orElse(null) : null;
    // Jayway keeps a function's arguments, also those that it infers after "..", in the path.
    shareable = !FUNCTION_WITH_STATE.matcher(source).find();
  }

  static JsonPathSelector compile(String raw) {
    String source = JsonPathSyntax.checked(raw);
    Matcher aggregated = AGGREGATE.matcher(source);
    try {
      return aggregated.matches()
          ? new JsonPathSelector(aggregated.group(1), aggregated.group(2))
          : new JsonPathSelector(source, null);
    } catch (InvalidPathException e) {
      throw JsonPathSyntax.refusal(
          raw, 0, e.getCause() == null ? String.valueOf(e.getMessage()) : "it is incomplete");
    }
  }

  @Override
  public @Nullable Object select(@Nullable Object root) {
    Object selected = read(Values.plain(root));
    if (aggregate != null) {
      return aggregate(aggregate, Values.elements(selected));
    }
    if (path.isDefinite()) {
      return selected instanceof Set<?> keys ? new ArrayList<>(keys) : widened(selected);
    }
    List<Object> matches = new ArrayList<>();
    Values.elements(selected).forEach(match -> matches.add(widened(match)));
    return matches;
  }

  boolean selectsSomething(@Nullable Object root) {
    PlainFilter.Verdict verdict =
        plain == null ? PlainFilter.Verdict.UNSURE : plain.selectsSomething(root);
    return verdict == PlainFilter.Verdict.UNSURE
        ? selectsSomethingInJayway(root)
        : verdict == PlainFilter.Verdict.YES;
  }

  boolean selectsSomethingInJayway(@Nullable Object root) {
    Object selected = select(root);
    return path.isDefinite() ? selected != null : !Values.elements(selected).isEmpty();
  }

  @Override
  public boolean isMissingIn(@Nullable Object root) {
    Object plainRoot = Values.plain(root);
    if (plainRoot == null) {
      return true;
    }
    try {
      usablePath().read(plainRoot, STRICT);
      return false;
    } catch (JsonPathException | IndexOutOfBoundsException e) {
      return true;
    }
  }

  @Override
  public boolean hasFilter() {
    return Blanks.withoutQuoted(source).contains("?(");
  }

  private JsonPath usablePath() {
    return shareable ? path : JsonPath.compile(source);
  }

  @Override
  public boolean isRoot() {
    return false;
  }

  private @Nullable Object read(@Nullable Object root) {
    try {
      return root == null ? null : usablePath().read(root, CONFIGURATION);
    } catch (JsonPathException | IndexOutOfBoundsException e) {
      // The value has another shape than the path expects, such as text where it filters.
      return null;
    }
  }

  private static @Nullable Object widened(@Nullable Object value) {
    return value instanceof Integer count ? (Object) count.longValue() : value;
  }

  /** Jayway's own sum loses digits, its maximum is never negative, and all skip numeric text. */
  private static @Nullable Object aggregate(String function, List<?> values) {
    BigDecimal[] numbers;
    try {
      numbers =
          values.stream()
              .filter(Objects::nonNull)
              .map(Coercions::number)
              .toArray(BigDecimal[]::new);
    } catch (BadValue e) {
      throw new FlowException("JSONPath's " + function + "(): " + e.getMessage(), e);
    }
    if (numbers.length == 0) {
      return function.equals("sum") ? (Object) 0L : null;
    }
    return switch (function) {
      case "min" -> MathFunctions.min(numbers);
      case "max" -> MathFunctions.max(numbers);
      case "sum" -> MathFunctions.sum(numbers);
      default -> JsonPath.compile("$." + function + "()").read(List.of(numbers), CONFIGURATION);
    };
  }

  /** Shows Jayway rows as arrays, undefined as null, and in comparisons dates and bytes as text. */
  private static final class PlainValues extends JsonSmartJsonProvider {
    @Override
    public @Nullable Object getMapValue(Object object, String key) {
      return Values.plain(Undefined.toNull(super.getMapValue(object, key)));
    }

    @Override
    public @Nullable Object unwrap(@Nullable Object value) {
      boolean foreign =
          value instanceof Temporal || value instanceof byte[] || Numbers.isNotFinite(value);
      return foreign ? Values.text(value) : Undefined.toNull(value);
    }
  }
}
