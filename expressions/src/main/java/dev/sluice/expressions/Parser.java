package dev.sluice.expressions;

import dev.sluice.api.option.Expression;
import dev.sluice.api.option.OptionException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Compiles one pair of double braces.
 *
 * <pre>
 * value = (string | number | true | false | null | array | object | call | root) key*
 * key   = "." name | "[" value "]"
 * </pre>
 */
final class Parser {
  static final int MAX_DEPTH = 100;

  private final Cursor cursor;
  private int depth;

  Parser(Cursor cursor) {
    this.cursor = cursor;
  }

  Expression braces() {
    cursor.expect("{{", "{{");
    Expression value = value();
    cursor.expect("}}", "}} to close the expression");
    return value;
  }

  private Expression value() {
    if (++depth > MAX_DEPTH) {
      throw new OptionException(
          cursor.position(),
          "The expression is nested more than "
              + MAX_DEPTH
              + " deep. Split it over several steps.");
    }
    Expression value = term();
    depth--;
    return value;
  }

  private Expression term() {
    if (cursor.atString()) {
      return new Constant(cursor.string());
    }
    char first = cursor.peek();
    if (first == '-' || (first >= '0' && first <= '9')) {
      return new Constant(cursor.number());
    }
    if (cursor.take("[")) {
      return KeyPath.of(new ArrayOf(separated("]", this::value)), keys());
    }
    if (cursor.take("{")) {
      return KeyPath.of(object(), keys());
    }
    return named();
  }

  private Expression named() {
    int start = cursor.skipBlanks();
    String name = cursor.name("a value");
    if (cursor.take("(")) {
      Definition function = Functions.named(name, start);
      List<Call.Argument> arguments =
          separated(")", () -> new Call.Argument(cursor.skipBlanks(), value()));
      return KeyPath.of(Call.of(function, arguments, start), keys());
    }
    return switch (name) {
      case "true" -> new Constant(true);
      case "false" -> new Constant(false);
      case "null" -> new Constant(null);
      default -> References.to(name, keys(), start);
    };
  }

  private Expression object() {
    Map<String, Expression> fields = new LinkedHashMap<>();
    separated("}", this::field).forEach(field -> fields.put(field.getKey(), field.getValue()));
    return new ObjectOf(fields);
  }

  private Map.Entry<String, Expression> field() {
    String key = cursor.atString() ? cursor.string() : cursor.name("a key");
    cursor.expect(":", "a colon after the key");
    return Map.entry(key, value());
  }

  private <T> List<T> separated(String closing, Supplier<T> element) {
    List<T> elements = new ArrayList<>();
    if (cursor.take(closing)) {
      return elements;
    }
    do {
      elements.add(element.get());
    } while (cursor.take(","));
    cursor.expect(closing, "a comma or " + closing);
    return elements;
  }

  private List<Expression> keys() {
    List<Expression> keys = new ArrayList<>();
    while (cursor.peek() == '.' || cursor.peek() == '[') {
      boolean dotted = cursor.take(".");
      if (cursor.take("[")) {
        keys.add(value());
        cursor.expect("]", "]");
      } else if (dotted) {
        String name = cursor.name("a name after the dot");
        // As in JSONPath, $ stands for the value itself.
        if (!name.equals("$")) {
          keys.add(new Constant(name));
        }
      }
    }
    return keys;
  }
}
