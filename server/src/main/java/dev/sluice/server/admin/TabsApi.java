package dev.sluice.server.admin;

import dev.sluice.api.Message;
import dev.sluice.api.value.Values;
import dev.sluice.engine.run.DeployType;
import dev.sluice.server.body.Refusal;
import dev.sluice.server.web.Call;
import dev.sluice.server.web.Endpoints;
import dev.sluice.server.web.Reply;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code /flow}: one tab, or as {@code global} the config nodes and subflows that tabs share. */
record TabsApi(FlowStore store) {
  private static final String GLOBAL = "global";
  private static final List<String> TAB_FIELDS =
      List.of("label", "disabled", "info", "env", "credentials");

  void addTo(Endpoints endpoints) {
    endpoints.add("POST", "/flow", this::add);
    endpoints.add("GET", "/flow/:id", this::get);
    endpoints.add("PUT", "/flow/:id", this::replace);
    endpoints.add("DELETE", "/flow/:id", this::remove);
  }

  private Reply get(Call call) {
    String id = call.parameter("id");
    FlowStore.Contents contents = store.read();
    Map<String, Object> flow = new LinkedHashMap<>(Map.of("id", id));
    if (id.equals(GLOBAL)) {
      putIfAny(
          flow, "configs", select(contents, item -> item.owner().isEmpty() && item.isConfig()));
      List<Item> subflows = select(contents, Item::isSubflow);
      subflows.forEach(subflow -> putMembers(subflow.fields(), subflow.id(), contents));
      putIfAny(flow, "subflows", subflows);
    } else {
      copyTabFields(tab(contents, id).fields(), flow);
      putMembers(flow, id, contents);
    }
    return Reply.json(flow);
  }

  private static void putMembers(Map<String, Object> flow, String id, FlowStore.Contents contents) {
    flow.put(
        "nodes",
        Item.toValues(select(contents, item -> item.owner().equals(id) && !item.isConfig())));
    putIfAny(flow, "configs", select(contents, item -> item.owner().equals(id) && item.isConfig()));
  }

  private static void putIfAny(Map<String, Object> flow, String key, List<Item> items) {
    if (!items.isEmpty()) {
      flow.put(key, Item.toValues(items));
    }
  }

  private Reply add(Call call) {
    String id = Message.newId();
    List<Item> added = tabWithMembers(id, call.fields());
    store.update(
        before -> Stream.concat(before.items().stream(), added.stream()).toList(),
        DeployType.FLOWS);
    return Reply.json(Map.of("id", id));
  }

  private Reply replace(Call call) {
    String id = call.parameter("id");
    if (!(call.body() instanceof Map)) {
      throw Refusal.invalid("Send the flow as a JSON object.");
    }
    store.update(
        before ->
            id.equals(GLOBAL)
                ? withShared(before, call.fields())
                : withTab(before, id, tabWithMembers(id, call.fields())),
        DeployType.FLOWS);
    return Reply.json(Map.of("id", id));
  }

  private Reply remove(Call call) {
    String id = call.parameter("id");
    if (id.equals(GLOBAL)) {
      throw Refusal.invalid("The global flow cannot be removed.");
    }
    store.update(before -> withTab(before, id, List.of()), DeployType.FLOWS);
    return Reply.NO_CONTENT;
  }

  /** The file with other items in place of a tab and its members. */
  private static List<Item> withTab(FlowStore.Contents before, String id, List<Item> replacement) {
    List<Item> items = new ArrayList<>(select(before, item -> !item.owner().equals(id)));
    int place = items.indexOf(tab(before, id));
    items.remove(place);
    items.addAll(place, replacement);
    return items;
  }

  /** The file with other shared config nodes and subflows. */
  private static List<Item> withShared(FlowStore.Contents before, Map<String, Object> flow) {
    Set<String> subflows =
        select(before, Item::isSubflow).stream().map(Item::id).collect(Collectors.toSet());
    Predicate<Item> shared =
        item ->
            item.isSubflow()
                || subflows.contains(item.owner())
                || (item.owner().isEmpty() && item.isConfig());
    List<Item> items = new ArrayList<>(select(before, shared.negate()));
    items.addAll(Item.listOf(flow.get("configs")));
    for (Item subflow : Item.listOf(flow.get("subflows"))) {
      items.add(subflow);
      items.addAll(takeMembers(subflow.id(), subflow.fields()));
    }
    return items;
  }

  private static List<Item> tabWithMembers(String id, Map<String, Object> flow) {
    if (!flow.containsKey("nodes")) {
      throw Refusal.invalid("Send the flow as a JSON object with an array \"nodes\".");
    }
    Map<String, Object> tab = new LinkedHashMap<>();
    tab.put("id", id);
    tab.put("type", "tab");
    copyTabFields(flow, tab);
    List<Item> items = new ArrayList<>(List.of(new Item(tab)));
    items.addAll(takeMembers(id, flow));
    return items;
  }

  private static List<Item> takeMembers(String id, Map<String, Object> flow) {
    List<Item> members = Item.listOf(flow.remove("nodes"));
    members.addAll(Item.listOf(flow.remove("configs")));
    for (Item member : members) {
      if (member.isTab() || member.isSubflow()) {
        throw Refusal.invalid("A flow cannot hold a " + member.type() + ".");
      }
      member.fields().put("z", id);
    }
    return members;
  }

  private static void copyTabFields(Map<String, Object> from, Map<String, Object> to) {
    TAB_FIELDS.stream().filter(from::containsKey).forEach(key -> to.put(key, from.get(key)));
  }

  private static Item tab(FlowStore.Contents contents, String id) {
    return contents
        .find(id)
        .filter(Item::isTab)
        .orElseThrow(
            () -> Refusal.notFound("There is no flow with the id " + Values.describe(id) + "."));
  }

  private static List<Item> select(FlowStore.Contents contents, Predicate<Item> wanted) {
    return contents.items().stream().filter(wanted).toList();
  }
}
