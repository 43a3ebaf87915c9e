package dev.sluice.engine.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The deliveries of a scope that send many messages, and wait for room to do so. */
final class Senders {
  /** In the order in which the nodes first sent, so those further downstream come later. */
  private final List<Line> lines = new ArrayList<>(2);

  private int waiting;

  /** The senders at one node. Only the first is served, until it leaves. */
  private record Line(LiveNode node, Deque<Sender> senders) {}

  /** One delivery's place in line. */
  final class Sender {
    private final Line line;
    private @Nullable Runnable send;

    private Sender(Line line) {
      this.line = line;
    }

    boolean isFirst() {
      return line.senders().peek() == this;
    }

    void await(Runnable callback) {
      waiting += send == null ? 1 : 0;
      send = callback;
    }

    void serve() {
      Runnable callback = Objects.requireNonNull(send);
      stopWaiting();
      callback.run();
    }

    void leave() {
      stopWaiting();
      line.senders().remove(this);
    }

    private void stopWaiting() {
      waiting -= send == null ? 0 : 1;
      send = null;
    }
  }

  Sender join(LiveNode node) {
    Sender sender = new Sender(lineAt(node));
    sender.line.senders().add(sender);
    return sender;
  }

  private Line lineAt(LiveNode node) {
    for (Line line : lines) {
      if (line.node() == node) {
        return line;
      }
    }
    Line line = new Line(node, new ArrayDeque<>());
    lines.add(line);
    return line;
  }

  int waiting() {
    return waiting;
  }

  /**
   * The waiting sender that is furthest downstream, since serving it keeps the pile small. Those
   * that stand in line further down take up room too.
   */
  @Nullable Sender next(int room) {
    int left = room;
    for (int i = lines.size() - 1; i >= 0 && left > 0; i--) {
      Deque<Sender> senders = lines.get(i).senders();
      Sender first = senders.peek();
      if (first != null && first.send != null) {
        return first;
      }
      left -= senders.size();
    }
    return null;
  }
}
