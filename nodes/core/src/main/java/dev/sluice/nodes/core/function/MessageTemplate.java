package dev.sluice.nodes.core.function;

import dev.sluice.api.Message;
import dev.sluice.api.context.ContextLevel;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.value.Undefined;
import dev.sluice.expressions.nodered.ContextPath;
import dev.sluice.expressions.nodered.Mustache;
import dev.sluice.expressions.nodered.TypedValue;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Mustache over a message, the contexts and the environment.
 *
 * @param outside the tags that name something beyond the message
 */
record MessageTemplate(String source, Mustache mustache, Map<String, TypedValue> outside) {
  private static final Pattern IN_CONTEXT = Pattern.compile("(flow|global)(?:\\[(\\w+)])?\\.(.+)");
  private static final String IN_ENVIRONMENT = "env.";

  static MessageTemplate of(String source) {
    Mustache mustache = Mustache.compile(source);
    Map<String, TypedValue> outside = new HashMap<>();
    for (String name : mustache.names()) {
      Matcher parts = IN_CONTEXT.matcher(name);
      if (parts.matches()) {
        ContextLevel level =
            parts.group(1).equals("flow") ? ContextLevel.FLOW : ContextLevel.GLOBAL;
        outside.put(
            name, new TypedValue.InContext(ContextPath.of(level, parts.group(3), parts.group(2))));
      } else if (name.startsWith(IN_ENVIRONMENT)) {
        outside.put(name, new TypedValue.Environment(name.substring(IN_ENVIRONMENT.length())));
      }
    }
    return new MessageTemplate(source, mustache, outside);
  }

  boolean readsPayload() {
    return mustache.names().stream().anyMatch(name -> name.contains(Message.PAYLOAD));
  }

  String render(Message message, NodeContext node, boolean forJson) {
    return mustache.render(
        message.properties(),
        name -> {
          TypedValue value = outside.get(name);
          return value == null ? Undefined.VALUE : value.evaluate(message, node);
        },
        forJson);
  }
}
