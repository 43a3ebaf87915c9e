package dev.sluice.expressions;

import com.jayway.jsonpath.*;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.option.Selector;
import dev.sluice.api.value.Values;
import org.jspecify.annotations.Nullable;

/** A JSONPath, run by Jayway on plain values. */
final class JsonPathSelector implements Selector {
  private static final Configuration CONFIGURATION =
      Configuration.builder().options(com.jayway.jsonpath.Option.SUPPRESS_EXCEPTIONS).build();
  private final JsonPath path;

  private JsonPathSelector(JsonPath path) {
    this.path = path;
  }

  static JsonPathSelector compile(String source) {
    try {
      return new JsonPathSelector(JsonPath.compile(source));
    } catch (InvalidPathException e) {
      throw new OptionException("Not a valid JSONPath: " + e.getMessage());
    }
  }

  @Override
  public @Nullable Object select(@Nullable Object root) {
    return root == null ? null : path.read(Values.plain(root), CONFIGURATION);
  }

  boolean selectsSomething(@Nullable Object root) {
    Object selected = select(root);
    return path.isDefinite() ? selected != null : !Values.elements(selected).isEmpty();
  }

  @Override
  public boolean isRoot() {
    return false;
  }
}
