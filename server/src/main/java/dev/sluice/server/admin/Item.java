package dev.sluice.server.admin;

import dev.sluice.api.value.Values;
import dev.sluice.server.body.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One object of a Node-RED flow file: a node, a tab, a group or a subflow. Its fields are live. */
record Item(Map<String, Object> fields) {

  /** The objects of an array, each with an id and a type. Null is an empty array. */
  static List<Item> listOf(@Nullable Object array) {
    if (array != null && !(array instanceof List)) {
      throw Refusal.invalid("Expected an array of nodes, not " + Values.describe(array) + ".");
    }
    List<Item> items = new ArrayList<>();
    for (Object element : Values.elements(array)) {
      Item item = element instanceof Map<?, ?> object ? new Item(Values.object(object)) : null;
      if (item == null || item.id().isEmpty() || item.type().isEmpty()) {
        throw Refusal.invalid(
            "Node " + (items.size() + 1) + " is not an object with an \"id\" and a \"type\".");
      }
      items.add(item);
    }
    return items;
  }

  static List<Object> toValues(List<Item> items) {
    return items.stream().<Object>map(Item::fields).toList();
  }

  String id() {
    return text("id");
  }

  String type() {
    return text("type");
  }

  /** The id of its tab or subflow. Empty if it stands in none. */
  String owner() {
    return text("z");
  }

  String text(String key) {
    return Values.text(fields.get(key));
  }

  boolean isTab() {
    return type().equals("tab");
  }

  boolean isSubflow() {
    return type().equals("subflow");
  }

  /** Whether it is a config node, which has no place on the canvas. */
  boolean isConfig() {
    boolean placed = fields.containsKey("x") || fields.containsKey("wires");
    return !placed && !isTab() && !isSubflow() && !type().equals("group");
  }
}
