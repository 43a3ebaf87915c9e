package dev.sluice.expressions;

import dev.sluice.api.FlowException;
import dev.sluice.api.option.Expression;
import dev.sluice.api.option.JsonTemplate;
import dev.sluice.api.value.Fields;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The parts that a {@link JsonTemplate} is built from. */
final class JsonTemplates {

  /** One key of an object, with its value. */
  record Member(Template key, JsonTemplate value) {}

  private JsonTemplates() {}

  /** A value that is no array or object. */
  static JsonTemplate constant(@Nullable Object value) {
    return (message, scope, filling) -> value;
  }

  static JsonTemplate filled(Expression expression) {
    return (message, scope, filling) ->
        filling.value(Values.plainCopy(Undefined.toNull(expression.evaluate(message, scope))));
  }

  static JsonTemplate array(List<JsonTemplate> elements) {
    return (message, scope, filling) -> {
      List<Object> array = new ArrayList<>(elements.size());
      for (JsonTemplate element : elements) {
        array.add(element.render(message, scope, filling));
      }
      return array;
    };
  }

  static JsonTemplate object(List<Member> members) {
    Member[] all = members.toArray(Member[]::new);
    return (message, scope, filling) -> {
      Map<String, Object> object = new Fields();
      UnaryOperator<String> inKey = filling::inKey;
      int count = 0;
      for (Member member : all) {
        String key = member.key().render(message, scope, null, inKey);
        object.put(key, member.value().render(message, scope, filling));
        if (object.size() != ++count) {
          throw new FlowException(
              "A key that is filled in gives " + Values.describe(key) + " a second time.");
        }
      }
      return object;
    };
  }
}
