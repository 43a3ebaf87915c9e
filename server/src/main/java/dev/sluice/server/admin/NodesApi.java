package dev.sluice.server.admin;

import dev.sluice.api.context.Contexts;
import dev.sluice.api.value.Values;
import dev.sluice.engine.graph.NodeSpec;
import dev.sluice.engine.project.Deployment;
import dev.sluice.engine.project.Project;
import dev.sluice.server.body.Refusal;
import dev.sluice.server.web.Call;
import dev.sluice.server.web.Endpoints;
import dev.sluice.server.web.Reply;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the server is and can run, and the buttons and credentials of its nodes. */
record NodesApi(
    Project project, Deployment deployment, FlowStore store, NodeCredentials credentials) {
  /** The version of Node-RED whose API this is. Clients judge by it what they may ask. */
  private static final String API_VERSION = "5.0.7";

  /** Types that the JSON notation reads by itself. */
  private static final List<String> NOTATION_TYPES = List.of("global-config");

  void addTo(Endpoints endpoints) {
    endpoints.add("GET", "/nodes", call -> nodes());
    endpoints.add("GET", "/settings", call -> settings());
    endpoints.add("POST", "/inject/:id", this::press);
    endpoints.add("GET", "/credentials/:type/:id", this::credentialsOf);
  }

  private Reply nodes() {
    Stream<String> types =
        Stream.concat(
            project.catalog().all().stream().map(NodeSpec::name), NOTATION_TYPES.stream());
    return Reply.json(types.distinct().map(NodesApi::nodeSet).toList());
  }

  private static Map<String, Object> nodeSet(String type) {
    String name = type.replace(' ', '-');
    Map<String, Object> set = new LinkedHashMap<>();
    set.put("id", "node-red/" + name);
    set.put("name", name);
    set.put("types", List.of(type));
    set.put("enabled", true);
    set.put("local", false);
    set.put("user", false);
    set.put("module", "node-red");
    set.put("version", API_VERSION);
    return set;
  }

  private Reply settings() {
    List<String> stores = project.service(Contexts.class).stores();
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("httpNodeRoot", "/");
    settings.put("version", API_VERSION);
    settings.put("context", new TreeMap<>(Map.of("default", stores.get(0), "stores", stores)));
    settings.put("runtimeState", new TreeMap<>(Map.of("enabled", true, "ui", true)));
    settings.put("telemetryEnabled", false);
    return Reply.json(settings);
  }

  private Reply press(Call call) {
    String id = call.parameter("id");
    if (!deployment.press(id, call.fields()).join()) {
      throw Refusal.notFound("No running inject node has the id " + Values.describe(id) + ".");
    }
    return Reply.text(200, "OK");
  }

  private Reply credentialsOf(Call call) {
    String id = call.parameter("id");
    FlowStore.Contents contents = store.read();
    Map<String, Object> inline = contents.inline().getOrDefault(id, Map.of());
    return Reply.json(
        contents.find(id).map(node -> credentials.describe(node, inline)).orElse(Map.of()));
  }
}
