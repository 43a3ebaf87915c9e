package dev.sluice.nodes.core.script;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.value.Values;
import dev.sluice.nodes.core.script.graal.Realm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends what a script returns or gives to {@code node.send}. */
final class Outputs {
  private final Script script;
  private final Realm realm;

  private record Outgoing(int output, Message message) {}

  Outputs(Script script, Realm realm) {
    this.script = script;
    this.realm = realm;
  }

  /** Takes a message, or an array that has a message or an array of them for each output. */
  void send(@Nullable Invocation invocation, Object messages, Object id, boolean cloneFirst) {
    List<Outgoing> outgoing = new ArrayList<>(1);
    List<Object> byOutput = Realm.elements(messages);
    Set<Object> seen =
        Realm.canBeMessage(messages) ? null : Collections.newSetFromMap(new IdentityHashMap<>());
    for (int output = 0; output < byOutput.size(); output++) {
      Object entry = byOutput.get(output);
      for (Object value : Realm.isTruthy(entry) ? Realm.elements(entry) : List.of()) {
        if (Realm.canBeMessage(value)) {
          // A message has one owner, so one that is sent twice is copied.
          boolean clone = (cloneFirst && outgoing.isEmpty()) || (seen != null && !seen.add(value));
          outgoing.add(
              new Outgoing(
                  output, prepare(invocation, clone ? realm.cloneMessage(value) : value, id)));
        } else if (!Realm.isNullish(value)) {
          refuse(value);
        }
      }
    }
    if (!outgoing.isEmpty()) {
      script.inRun(
          invocation,
          delivery -> outgoing.forEach(next -> delivery.send(next.output(), next.message())));
    }
  }

  private Message prepare(@Nullable Invocation invocation, Object value, Object id) {
    Message reused = invocation == null ? null : invocation.sendOn(value);
    Message message = reused == null ? toMessage(value) : reused;
    return message.set(Message.ID, Realm.isNullish(id) ? Message.newId() : realm.toJava(id));
  }

  Message toMessage(Object value) {
    Message message = new Message();
    realm.export(value, message.properties());
    return message;
  }

  private void refuse(Object value) {
    script
        .context()
        .log(
            LogLevel.ERROR,
            "The code tried to send "
                + Values.describe(realm.toJava(value))
                + ", which is no message. Send an object, such as {payload: value}.");
  }
}
