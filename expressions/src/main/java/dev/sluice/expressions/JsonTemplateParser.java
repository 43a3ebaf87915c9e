package dev.sluice.expressions;

import dev.sluice.api.FlowException;
import dev.sluice.api.option.JsonTemplate;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Compiles JSON text in which a value may be double braces. Keys need no quotes, text may be in
 * single ones, and double braces inside quotes become part of the text.
 */
final class JsonTemplateParser {

  private static final Pattern BARE_KEY = Pattern.compile("[\\p{L}\\p{M}\\p{N}_$.-]+");
  private static final Pattern LITERAL =
      Pattern.compile("(true|false|null|-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?)(?![\\w.])");

  private final Cursor cursor;
  private int depth;

  private JsonTemplateParser(String text) {
    this.cursor = new Cursor(text, 0);
  }

  static JsonTemplate parse(String text) {
    JsonTemplateParser parser = new JsonTemplateParser(text);
    JsonTemplate whole = parser.value();
    if (parser.cursor.skipBlanks() < text.length()) {
      throw parser.cursor.unexpectedInJson("the end of the JSON");
    }
    return whole;
  }

  private JsonTemplate value() {
    if (++depth > Parser.MAX_DEPTH) {
      throw new OptionException(
          cursor.position(), "The JSON is nested more than " + Parser.MAX_DEPTH + " deep.");
    }
    JsonTemplate value = term();
    depth--;
    return value;
  }

  private JsonTemplate term() {
    if (cursor.at("{{")) {
      return JsonTemplates.filled(new Parser(cursor).braces());
    }
    if (cursor.take("{")) {
      Set<String> keys = new HashSet<>();
      return JsonTemplates.object(separated("}", () -> member(keys)));
    }
    if (cursor.take("[")) {
      return JsonTemplates.array(separated("]", this::value));
    }
    if (cursor.atString()) {
      Template text = Template.quoted(cursor);
      return text.constant()
          .map(JsonTemplates::constant)
          .orElseGet(() -> JsonTemplates.filled(text::render));
    }
    return literal();
  }

  private JsonTemplate literal() {
    int start = cursor.skipBlanks();
    String literal = cursor.take(LITERAL).orElseThrow(() -> cursor.unexpectedInJson("a value"));
    try {
      return JsonTemplates.constant(Json.parse(literal));
    } catch (FlowException e) {
      throw new OptionException(start, "This number has too many digits.");
    }
  }

  private JsonTemplates.Member member(Set<String> earlierKeys) {
    int start = cursor.skipBlanks();
    Template key =
        cursor.atString()
            ? Template.quoted(cursor)
            : Template.parse(
                cursor.take(BARE_KEY).orElseThrow(() -> cursor.unexpectedInJson("a key")));
    Optional<String> name = key.constant();
    if (name.isPresent() && !earlierKeys.add(name.get())) {
      throw new OptionException(
          start, "The key " + Values.describe(name.get()) + " is given twice. Remove one.");
    }
    if (!cursor.take(":")) {
      throw cursor.unexpectedInJson("a colon after the key");
    }
    return new JsonTemplates.Member(key, value());
  }

  private <T> List<T> separated(String closing, Supplier<T> element) {
    List<T> elements = new ArrayList<>();
    while (!cursor.take(closing)) {
      if (!elements.isEmpty() && !cursor.take(",")) {
        throw cursor.unexpectedInJson("a comma or " + closing);
      }
      elements.add(element.get());
    }
    return elements;
  }
}
