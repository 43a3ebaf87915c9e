package dev.sluice.nodes.core.script;

import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.nodes.core.script.graal.Realm;
import dev.sluice.nodes.core.wiring.LinkCalls;
import dev.sluice.nodes.core.wiring.LinkTargets;
import java.time.Duration;

/** One {@code node.linkcall}, which keeps its run open until the answer or the timeout. */
final class ScriptLinkCall {
  private final Script script;
  private final FileScripts scripts;
  private final Object onAnswer;
  private final Object onTimeout;

  /** The callbacks are JavaScript functions. */
  ScriptLinkCall(Script script, FileScripts scripts, Object onAnswer, Object onTimeout) {
    this.script = script;
    this.scripts = scripts;
    this.onAnswer = onAnswer;
    this.onTimeout = onTimeout;
  }

  void send(String idOrName, Object message, Duration timeout) {
    NodeContext node = script.context();
    String target = LinkTargets.of(node).find(idOrName, node.info());
    Message sent = script.outputs().toMessage(message);
    Invocation invocation =
        scripts.cause().script() == script ? scripts.cause().invocation() : null;
    script.inRun(
        invocation,
        delivery -> {
          Delivery held = delivery.hold();
          Cause cause = new Cause(script, invocation, held);
          LinkCalls.of(node)
              .call(
                  node,
                  held,
                  target,
                  sent,
                  timeout,
                  answer -> resume(cause, onAnswer, answer.properties()),
                  () -> resume(cause, onTimeout, Realm.UNDEFINED));
        });
  }

  private void resume(Cause cause, Object callback, Object argument) {
    Realm realm = scripts.realm();
    try {
      scripts.turn(
          cause,
          () -> realm.call(callback, Realm.UNDEFINED, realm.toScript(argument)),
          script::reportUncaught);
    } finally {
      cause.release();
    }
  }
}
