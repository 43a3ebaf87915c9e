package dev.sluice.nodes.core.sequence;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.PropertyPath;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Undoes a split, by what each message's {@code parts} say. */
final class AutomaticJoin extends Gathering<Joining> {
  AutomaticJoin(NodeContext node) {
    super(node);
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    Parts parts = Parts.of(message);
    boolean resets = Controls.has(message, Controls.RESET);
    if (parts == null || !parts.has(Parts.ID)) {
      if (resets) {
        groups.resetAll();
      } else {
        node.log(LogLevel.WARN, "Message missing msg.parts property - cannot join in 'auto' mode");
      }
      delivery.done();
    } else if (resets) {
      Optional.ofNullable(groups.find(parts.id())).ifPresent(Joining::reset);
      delivery.done();
    } else if ("object".equals(parts.get(Parts.TYPE))
        && JavaScript.isNullish(parts.get(Parts.KEY))) {
      node.log(LogLevel.WARN, "Message missing 'msg.parts.key' property - cannot add to object");
      delivery.done();
    } else {
      Joining group = groups.open(parts.id(), key -> begin(key, parts));
      add(group.assembly, group.property.get(message), parts);
      group.arrived(message, parts, delivery);
    }
  }

  private Joining begin(Object key, Parts parts) {
    Join.Build build =
        switch (Values.text(parts.get(Parts.TYPE))) {
          case "string" -> Join.Build.STRING;
          case "buffer" -> Join.Build.BUFFER;
          case "object" -> Join.Build.OBJECT;
          case "merged" -> Join.Build.MERGED;
          default -> Join.Build.ARRAY;
        };
    PropertyPath property =
        parts.get(Parts.PROPERTY) instanceof String path && !path.isEmpty()
            ? PropertyPath.of(path)
            : PropertyPath.PAYLOAD;
    Assembly assembly = new Assembly(build, Separator.of(parts), parts.length() > 1);
    return new Joining(groups, key, assembly, property, 0);
  }

  private void add(Assembly assembly, @Nullable Object value, Parts parts) {
    long index = parts.index();
    if (assembly.build() == Join.Build.OBJECT) {
      assembly.put(JavaScript.toText(parts.get(Parts.KEY)), value);
    } else if (assembly.build() == Join.Build.MERGED) {
      if (!assembly.merge(value)) {
        node.log(LogLevel.WARN, Assembly.NOT_MERGED);
      }
    } else if (index >= 0) {
      assembly.set(index, value);
    } else {
      assembly.append(value);
    }
  }
}
