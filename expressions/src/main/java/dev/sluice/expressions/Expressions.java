package dev.sluice.expressions;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Condition;
import dev.sluice.api.option.Expression;
import dev.sluice.api.option.FilePath;
import dev.sluice.api.option.JsonTemplate;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.option.Selector;
import dev.sluice.api.option.Text;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Compiles an option's plain value, as it comes from YAML or JSON. A mistake is an {@link
 * OptionException}. What is compiled may be used by several threads at once.
 */
public final class Expressions {
  private static final String JSONATA = "jsonata";

  private Expressions() {}

  public static Expression expression(@Nullable Object raw) {
    if (raw instanceof String text) {
      return Template.parse(text).asValue();
    }
    if (raw instanceof List<?> elements) {
      return new ArrayOf(elements.stream().map(Expressions::expression).toList());
    }
    if (raw instanceof Map<?, ?> mapping) {
      return isJsonata(mapping) ? jsonata(mapping.get(JSONATA)) : object(mapping);
    }
    return new Constant(raw);
  }

  public static Text text(@Nullable Object raw) {
    Template template = template(raw, "text");
    return new Text() {
      @Override
      public String render(Message message, Scope scope) {
        return template.render(message, scope, null);
      }

      @Override
      public Optional<String> constant() {
        return template.constant();
      }
    };
  }

  public static Condition condition(@Nullable Object raw) {
    if (raw instanceof String text && Blanks.trim(text).startsWith("$")) {
      return new JsonPathCondition(text);
    }
    Expression test = raw instanceof String text ? Template.parse(text).alone() : expression(raw);
    if (test == null || !canBeCondition(raw)) {
      throw new OptionException(
          "A condition is one expression, such as {{ GREATERTHAN(message.qty, 5) }},"
              + " or a JSONPath, such as $[?(@.qty > 5)].");
    }
    return (message, scope, item) -> isTrue(test.evaluate(message, scope, item));
  }

  /** Text is read as JSON with double braces, and anything else as the value that it is. */
  public static JsonTemplate jsonTemplate(@Nullable Object raw) {
    return raw instanceof String text ? JsonTemplateParser.parse(text) : templateOfValue(raw);
  }

  private static JsonTemplate templateOfValue(@Nullable Object raw) {
    if (raw instanceof List<?> elements) {
      return JsonTemplates.array(elements.stream().map(Expressions::templateOfValue).toList());
    }
    if (raw instanceof Map<?, ?> mapping && !isJsonata(mapping)) {
      List<JsonTemplates.Member> members = new ArrayList<>();
      mapping.forEach(
          (key, value) ->
              members.add(
                  new JsonTemplates.Member(
                      Template.parse(Values.text(key)), templateOfValue(value))));
      return JsonTemplates.object(members);
    }
    boolean isFilledIn = raw instanceof Map || (raw instanceof String text && text.contains("{{"));
    return isFilledIn ? JsonTemplates.filled(expression(raw)) : JsonTemplates.constant(raw);
  }

  public static Selector selector(@Nullable Object raw) {
    if (!(raw instanceof String path)) {
      throw new OptionException(
          "Expected a JSONPath, such as $.data, but found " + Values.describe(raw) + ".");
    }
    return Blanks.trim(path).equals("$") ? new RootSelector() : JsonPathSelector.compile(path);
  }

  public static FilePath filePath(@Nullable Object raw) {
    return new PathTemplate(template(raw, "a path"));
  }

  private static Template template(@Nullable Object raw, String expected) {
    if (raw instanceof Map<?, ?> mapping && isJsonata(mapping)) {
      return Template.of(jsonata(mapping.get(JSONATA)));
    }
    if (raw instanceof Map || raw instanceof List) {
      throw new OptionException(
          "Expected "
              + expected
              + ", but found "
              + Values.describe(raw)
              + ". In YAML, put text that starts with {{ in quotes.");
    }
    return Template.parse(Values.text(raw));
  }

  private static boolean isJsonata(Map<?, ?> mapping) {
    return mapping.size() == 1 && mapping.containsKey(JSONATA);
  }

  private static Expression jsonata(@Nullable Object source) {
    if (!(source instanceof String text)) {
      throw new OptionException(
          "\"jsonata\" takes text, but found " + Values.describe(source) + ". Put it in quotes.");
    }
    return JsonataExpression.compile(text);
  }

  private static Expression object(Map<?, ?> mapping) {
    Map<String, Expression> fields = new LinkedHashMap<>();
    mapping.forEach((key, value) -> fields.put(Values.text(key), expression(value)));
    return new ObjectOf(fields);
  }

  private static boolean canBeCondition(@Nullable Object raw) {
    return raw instanceof String
        || raw instanceof Boolean
        || (raw instanceof Map<?, ?> mapping && isJsonata(mapping));
  }

  private static boolean isTrue(@Nullable Object value) {
    try {
      return Coercions.truth(value);
    } catch (BadValue e) {
      throw new FlowException("The condition's result " + e.getMessage(), e);
    }
  }

  /** The usual selector, which needs no library. */
  private record RootSelector() implements Selector {
    @Override
    public @Nullable Object select(@Nullable Object root) {
      return root;
    }

    @Override
    public boolean isMissingIn(@Nullable Object root) {
      return false;
    }

    @Override
    public boolean hasFilter() {
      return false;
    }

    @Override
    public boolean isRoot() {
      return true;
    }
  }
}
