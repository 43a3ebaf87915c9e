package dev.sluice.nodes.core.script;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeInfo;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.value.Values;
import dev.sluice.nodes.core.script.graal.Realm;
import dev.sluice.nodes.core.script.graal.Thrown;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A function node that has started. */
final class Script implements Receiver {
  private final FunctionNode options;
  private final NodeContext context;
  private final FileScripts scripts;
  private final Realm realm;
  private final Duration limit;
  private final boolean usesNode;
  private final ScriptContexts contexts;
  private final Outputs outputs;
  private @Nullable Program program;
  private @Nullable Compiled compiled;
  private @Nullable Setup setup;
  private boolean showsStatus;

  /** The node's JavaScript values. */
  private record Compiled(Object scope, Object self, Object body, Object setup, Object close) {}

  Script(FunctionNode options, NodeContext context, FileScripts scripts) {
    this.options = options;
    this.context = context;
    this.scripts = scripts;
    this.realm = scripts.realm();
    this.limit = options.limit();
    this.usesNode = Program.mayUseNode(options.func());
    this.contexts = new ScriptContexts(context, scripts);
    this.outputs = new Outputs(this, realm);
  }

  /** A node with nothing to set up is compiled for its first message, which keeps deploys short. */
  void start() {
    if (!options.initialize().isEmpty() || !options.libs().isEmpty()) {
      Setup starting = new Setup(this, scripts);
      setup = starting;
      starting.run(
          () -> realm.call(compiled().setup(), compiled().self(), node(null, Message.newId())));
    }
  }

  private Compiled compiled() {
    if (compiled == null) {
      program = new Program(options, context.info());
      Object factory = realm.evaluate(program.name(), program.source());
      List<String> modules = options.libs().stream().map(FunctionNode.Library::module).toList();
      Object scope = scripts.call("createScope", this, identity(), factory, modules);
      compiled =
          new Compiled(
              scope,
              realm.member(scope, "self"),
              realm.member(scope, "body"),
              realm.member(scope, "setup"),
              realm.member(scope, "close"));
    }
    return compiled;
  }

  private Map<String, Object> identity() {
    NodeInfo info = context.info();
    Map<String, Object> identity = new LinkedHashMap<>();
    identity.put("id", info.id());
    identity.put("name", Objects.requireNonNullElse(info.name(), Realm.UNDEFINED));
    identity.put("path", info.path());
    identity.put("outputCount", (long) options.outputCount());
    return identity;
  }

  private Object node(@Nullable Invocation invocation, Object messageId) {
    return scripts.call(
        "createNode",
        compiled().scope(),
        Objects.requireNonNullElse(invocation, Realm.UNDEFINED),
        messageId);
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    Invocation invocation = new Invocation(this, scripts, message, delivery);
    if (setup == null) {
      invocation.run();
    } else {
      setup.then(invocation);
    }
  }

  @Override
  public boolean needsArray() {
    return options.func().readsPayload();
  }

  Object callBody(Invocation invocation, Object message) {
    Compiled code = compiled();
    Object node = usesNode ? node(invocation, realm.member(message, Message.ID)) : Realm.UNDEFINED;
    return realm.call(code.body(), code.self(), message, node);
  }

  /**
   * Acts in the run that an invocation belongs to or, if it has left that, in the one that caused
   * the present turn, or else in a new one.
   */
  void inRun(@Nullable Invocation invocation, Consumer<Delivery> action) {
    Delivery own = invocation == null ? null : invocation.delivery();
    Cause cause = scripts.cause();
    if (own != null && own.holdsRun()) {
      action.accept(own);
    } else if (cause.script() == this && cause.isInRun()) {
      action.accept(Objects.requireNonNull(cause.delivery()));
    } else if (own != null) {
      action.accept(own);
    } else {
      Delivery begun = context.begin();
      try {
        action.accept(begun);
      } finally {
        begun.drop();
      }
    }
  }

  void report(FlowException error, Message culprit) {
    inRun(null, delivery -> delivery.report(error, culprit));
  }

  /** For an error in a timer or promise, where no message is at hand. */
  void reportUncaught(Thrown thrown) {
    report(errorOf(thrown), new Message());
  }

  void log(Thrown thrown) {
    context.log(LogLevel.ERROR, errorOf(thrown).getMessage());
  }

  ScriptError errorOf(Thrown thrown) {
    Whereabouts where = Whereabouts.of(thrown, program);
    Object value = thrown.value();
    if (value == null) {
      return ScriptError.timedOut(limit, where);
    }
    Map<String, Object> details = new LinkedHashMap<>();
    realm.export(scripts.call("describeError", value), details);
    return ScriptError.of(Values.text(details.remove("text")), where, details);
  }

  void status(Map<String, Object> status) {
    showsStatus = true;
    context.status(status);
  }

  @Override
  public void stop(boolean removed) {
    if (compiled != null || !options.cleanUp().isEmpty()) {
      Cause closing = new Cause(this, null, null);
      scripts.turn(
          closing, () -> scripts.call("notifyOfClose", compiled().scope(), removed), this::log);
      scripts.turn(closing, this::runCloseCode, this::log);
    }
    scripts.timers().clearAll(this);
    if (showsStatus) {
      context.status(Map.of());
    }
  }

  private void runCloseCode() {
    if (!options.cleanUp().isEmpty()) {
      realm.call(
          compiled().close(),
          compiled().self(),
          scripts.call("createClosingNode", compiled().scope()));
    }
  }

  boolean callsDone() {
    return options.func().callsDone();
  }

  Duration limit() {
    return limit;
  }

  NodeContext context() {
    return context;
  }

  ScriptContexts contexts() {
    return contexts;
  }

  Outputs outputs() {
    return outputs;
  }
}
