package dev.sluice.nodes.core.script;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.ProjectFolder;
import dev.sluice.api.context.ContextLevel;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.value.Undefined;
import dev.sluice.expressions.nodered.NodeJsonata;
import dev.sluice.expressions.nodered.PropertyPath;
import dev.sluice.expressions.nodered.TypedValue;
import dev.sluice.nodes.core.script.graal.Arguments;
import dev.sluice.nodes.core.script.graal.HostFunction;
import dev.sluice.nodes.core.script.graal.Realm;
import dev.sluice.nodes.core.script.graal.Thrown;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.IDN;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The Java functions on which our own JavaScript builds, as declared in {@code host.d.ts}. Users'
 * code cannot reach them directly.
 */
final class Host {
  private final FileScripts scripts;
  private final Realm realm;
  private final Map<String, Object> functions = new LinkedHashMap<>();
  private final Map<String, Object> loaded = new HashMap<>();

  Host(FileScripts scripts, Clock clock, ProjectFolder project) {
    this.scripts = scripts;
    this.realm = scripts.realm();
    defineMessaging();
    defineSurroundings(clock);
    defineContext();
    defineUtilities();
    defineBytes();
    defineModules(new ModuleFiles(project.path().resolve("lib")));
    loaded.put("host", realm.toScript(functions));
  }

  /** The exports of one of our own modules, which is loaded on first use. */
  Object require(String name) {
    Object known = loaded.get(name);
    if (known != null) {
      return known;
    }
    Object module = realm.toScript(new HashMap<>());
    Object body =
        realm.evaluate(
            "sluice:" + name, "(function (module, require) {" + resource(name + ".js") + "\n})");
    realm.call(body, Realm.UNDEFINED, module, functions.getOrDefault("require", Realm.UNDEFINED));
    Object exports = realm.member(module, "exports");
    loaded.put(name, exports);
    return exports;
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Host.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void defineMessaging() {
    action(
        "send",
        call ->
            script(call)
                .outputs()
                .send(invocation(call, 1), call.raw(2), call.raw(3), call.flag(4)));
    action("done", call -> call.as(Invocation.class, 0).done());
    action("fail", call -> call.as(Invocation.class, 0).fail(Thrown.rejection(call.raw(1))));
    action("fulfil", call -> call.as(Settling.class, 0).fulfilled(call.raw(1)));
    action("reject", call -> call.as(Settling.class, 0).rejected(Thrown.rejection(call.raw(1))));
    action("report", this::report);
    action(
        "linkCall",
        call ->
            new ScriptLinkCall(script(call), scripts, call.raw(4), call.raw(5))
                .send(call.text(1), call.raw(2), Duration.ofMillis((long) call.number(3))));
  }

  private void report(Arguments call) {
    Script script = script(call);
    script.report(
        script.errorOf(Thrown.rejection(call.raw(1))), script.outputs().toMessage(call.raw(2)));
  }

  private void defineSurroundings(Clock clock) {
    action("log", call -> node(call).log(LogLevel.valueOf(call.text(1)), call.text(2)));
    action(
        "status",
        call ->
            script(call).status(script(call).outputs().toMessage(call.raw(1)).copy().properties()));
    function(
        "environment",
        call -> Objects.requireNonNullElse(node(call).environment(call.text(1)), Undefined.VALUE));
    function("setTimer", call -> scripts.timers().set(call.raw(0), call.number(1), call.flag(2)));
    action("clearTimer", call -> scripts.timers().clear((long) call.number(0)));
    function(
        "frozenTime",
        call ->
            clock.equals(Clock.fixed(clock.instant(), clock.getZone())) ? clock.millis() : null);
  }

  private void defineContext() {
    function("contextGet", call -> script(call).contexts().get(key(call)));
    action("contextSet", call -> script(call).contexts().set(key(call), call.value(4)));
    function(
        "contextKeys", call -> script(call).contexts().keys(level(call), call.optionalText(2)));
  }

  private static ScriptContexts.Key key(Arguments call) {
    return new ScriptContexts.Key(level(call), call.text(3), call.optionalText(2));
  }

  private static ContextLevel level(Arguments call) {
    return ContextLevel.valueOf(call.text(1));
  }

  private void defineUtilities() {
    function("cloneMessage", call -> realm.cloneMessage(call.raw(0)));
    function("newId", call -> Message.newId());
    function("pathKeys", call -> keys(PropertyPath.ofObject(call.text(0))));
    function(
        "evaluateProperty",
        call ->
            TypedValue.of(call.optionalText(1), call.value(0))
                .evaluate(message(call, 2), running().context()));
    function("compileJsonata", call -> NodeJsonata.compile(call.text(0)));
    function("evaluateJsonata", this::evaluateJsonata);
  }

  private static List<Object> keys(PropertyPath path) {
    return path.keys().stream()
        .map(key -> key instanceof PropertyPath nested ? keys(nested) : key)
        .toList();
  }

  private @Nullable Object evaluateJsonata(Arguments call) {
    return call.as(NodeJsonata.class, 0)
        .evaluate(call.value(1), running().context(), message(call, 2).properties());
  }

  private void defineBytes() {
    action("setBufferPrototype", call -> realm.setBufferPrototype(call.raw(0)));
    function("encode", call -> Encoding.named(call.text(1)).encode(call.text(0)));
    function("decode", call -> Encoding.named(call.text(1)).decode(call.as(byte[].class, 0)));
    function("isEncoding", call -> Encoding.find(call.text(0)).isPresent());
    function("digest", call -> Digests.hash(call.text(0), call.as(byte[].class, 1)));
    function(
        "hmac",
        call -> Digests.hmac(call.text(0), call.as(byte[].class, 1), call.as(byte[].class, 2)));
    function("randomBytes", call -> Digests.random((int) call.number(0)));
    function("randomUuid", call -> UUID.randomUUID().toString());
    function("asciiHost", call -> asciiHost(call.text(0)));
  }

  private static @Nullable String asciiHost(String host) {
    try {
      return IDN.toASCII(host, IDN.ALLOW_UNASSIGNED);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private void defineModules(ModuleFiles files) {
    function("require", call -> require(call.text(0).substring("./".length())));
    function("findModule", call -> files.find(call.text(0), call.text(1)));
    function("readModule", call -> files.read(call.text(0)));
    function("forgetChangedModules", call -> files.forgetIfChanged());
    function("evaluate", call -> realm.evaluate(call.text(0), call.text(1)));
  }

  /** The node that the first argument names or, if that is undefined, the one whose turn it is. */
  private Script script(Arguments call) {
    return call.value(0) instanceof Script script ? script : running();
  }

  private NodeContext node(Arguments call) {
    return script(call).context();
  }

  private Script running() {
    return scripts.cause().script();
  }

  private static @Nullable Invocation invocation(Arguments call, int index) {
    return call.value(index) instanceof Invocation invocation ? invocation : null;
  }

  private Message message(Arguments call, int index) {
    return running().outputs().toMessage(call.raw(index));
  }

  private void function(String name, HostFunction function) {
    functions.put(name, realm.function(name, function));
  }

  private void action(String name, Consumer<Arguments> action) {
    function(
        name,
        call -> {
          action.accept(call);
          return Realm.UNDEFINED;
        });
  }
}
