package dev.sluice.nodes.core.sequence;

import dev.sluice.api.FlowException;
import dev.sluice.api.node.Gatherer;
import dev.sluice.api.node.NodeContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The groups of messages that wait at a node, oldest first. Past the node's limits the oldest is
 * given up, so that sequences that never end cannot fill the memory or block those that do.
 */
final class Groups<G extends Groups.Group> {
  private final NodeContext node;
  private final Map<Object, G> open = new LinkedHashMap<>();
  private long messages;

  /** Messages that will leave together. */
  abstract static class Group implements Gatherer {
    private final Groups<?> owner;
    private final Object key;
    private int size;

    Group(Groups<?> owner, Object key) {
      this.owner = owner;
      this.key = key;
    }

    /** How many messages wait in it. */
    final int size() {
      return size;
    }

    final void resize(int newSize) {
      owner.messages += newSize - size;
      size = newSize;
    }

    /** How many parts make it whole, or 0 if that is not known. */
    abstract long expected();

    /** Fails the run of its latest message. */
    abstract void report(FlowException error);

    /** Ends the deliveries without sending anything, and tells complete nodes if asked. */
    abstract void end(boolean completed);

    /** Makes way for a new group of the same key. */
    void close() {
      resize(0);
      owner.open.remove(key, this);
    }

    final void reset() {
      close();
      end(true);
    }

    @Override
    public final void discard() {
      close();
      end(false);
    }

    @Override
    public String shortfall() {
      String found =
          expected() > size
              ? "A sequence lacks "
                  + Backlog.number(expected() - size)
                  + " of its "
                  + Backlog.number(expected())
                  + " parts"
              : "A sequence has " + Backlog.messages(size) + " but lacks the one with its count";
      return found
          + ", and no more can come. Let every part reach this node, or have the switch that"
          + " drops some recreate the sequence (repair: true).";
    }
  }

  Groups(NodeContext node) {
    this.node = node;
  }

  @Nullable G find(Object key) {
    return open.get(key);
  }

  /** The group that a message is about to join. */
  G open(Object key, Function<Object, G> factory) {
    if (messages >= Backlog.MAX_MESSAGES || open.size() > Backlog.MAX_GROUPS) {
      giveUpOldest();
    }
    return open.computeIfAbsent(key, factory);
  }

  private void giveUpOldest() {
    G oldest = open.values().iterator().next();
    FlowException error =
        new FlowException(
            "Dropped the oldest sequence, of "
                + Backlog.messages(oldest.size())
                + ": at most "
                + Backlog.messages(Backlog.MAX_MESSAGES)
                + " in "
                + Backlog.number(Backlog.MAX_GROUPS)
                + " sequences can wait here. Let sequences end, or make them shorter.");
    oldest.report(error);
    oldest.discard();
  }

  List<G> all() {
    return List.copyOf(open.values());
  }

  void resetAll() {
    all().forEach(Group::reset);
  }

  void stop() {
    Backlog.logDropped(node, messages);
    all().forEach(Group::discard);
  }
}
