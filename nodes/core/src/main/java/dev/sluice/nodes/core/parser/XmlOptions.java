package dev.sluice.nodes.core.parser;

import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import java.util.Map;

/** Reads {@code msg.options}, or an object inside it, as JavaScript would. */
record XmlOptions(Map<String, Object> given) {
  static final int MAX_DEPTH = 400;

  boolean isOn(String name) {
    return JavaScript.isTruthy(given.get(name));
  }

  boolean isOnUnlessGiven(String name) {
    return !given.containsKey(name) || isOn(name);
  }

  boolean has(String name) {
    return !JavaScript.isNullish(given.get(name));
  }

  String text(String name, String orElse) {
    return has(name) ? JavaScript.toText(given.get(name)) : orElse;
  }

  /** The options under a name. Those that are given replace the defaults as a whole. */
  XmlOptions group(String name, Map<String, Object> orElse) {
    Object group = given.getOrDefault(name, orElse);
    return new XmlOptions(group instanceof Map<?, ?> options ? Values.object(options) : Map.of());
  }

  String attributesKey() {
    return isOn("attrkey") ? text("attrkey", "") : "$";
  }

  String textKey() {
    return isOn("charkey") ? text("charkey", "") : "_";
  }
}
