package dev.sluice.nodes.network.client;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.Expression;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.Expressions;
import dev.sluice.expressions.Percent;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.PropertyPath;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A URL with Mustache's variable tags. */
final class UrlTemplate {
  private static final Pattern TAG =
      Pattern.compile("\\{\\{\\{\\s*(.+?)\\s*}}}|\\{\\{(&?)\\s*(.+?)\\s*}}");
  private static final Pattern VARIABLE = Pattern.compile("(param|global|session|env)\\..+");

  /** Ports and escapes that a value brings along are left alone, as in Node-RED. */
  private static final Pattern STRUCTURE = Pattern.compile("[/?#&=@\\\\]");

  private static final Pattern FOLDER_ABOVE = Pattern.compile("(?i)(\\.|%2e){2}");

  private final String source;
  private final Map<String, BiFunction<Message, Scope, Object>> values = new HashMap<>();

  private UrlTemplate(String source) {
    this.source = source;
    TAG.matcher(source)
        .results()
        .forEach(tag -> values.put(nameOf(tag), compile(nameOf(tag), tag.start())));
  }

  static UrlTemplate fromOption(Object raw) {
    return new UrlTemplate(Values.text(raw));
  }

  private static String nameOf(MatchResult tag) {
    return tag.group(1) == null ? tag.group(3) : tag.group(1);
  }

  private static BiFunction<Message, Scope, Object> compile(String name, int offset) {
    if ("#^/>!=".indexOf(name.charAt(0)) >= 0) {
      throw new OptionException(
          offset,
          "A URL takes only tags that insert a value. Build it in a template node, as msg.url.");
    }
    PropertyPath property = PropertyPath.of(name);
    if (!VARIABLE.matcher(name).matches()) {
      return (message, scope) -> property.get(message);
    }
    Expression variable = Expressions.expression("{{ " + name + " }}");
    return (message, scope) ->
        message.get(property.firstKey()) == null
            ? variable.evaluate(message, scope)
            : property.get(message);
  }

  String render(Message message, Scope scope) {
    return TAG.matcher(source)
        .replaceAll(tag -> Matcher.quoteReplacement(fill(tag, message, scope)));
  }

  private String fill(MatchResult tag, Message message, Scope scope) {
    Object value = Objects.requireNonNull(values.get(nameOf(tag))).apply(message, scope);
    String text = JavaScript.isNullish(value) ? "" : JavaScript.toText(value);
    boolean raw = tag.group(1) != null || !tag.group(2).isEmpty();
    if (raw) {
      return text;
    }
    boolean inPath = source.lastIndexOf('?', tag.start()) < 0;
    if (inPath && FOLDER_ABOVE.matcher(text).matches()) {
      throw new FlowException(tag.group() + " is \"..\", which would lead to another path.");
    }
    return Percent.encode(text, STRUCTURE);
  }

  String source() {
    return source;
  }
}
