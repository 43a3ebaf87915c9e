package dev.sluice.nodes.core.sequence;

import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Timer;
import java.time.Duration;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The beat at which a queue is emptied, and the badge that shows its length. */
final class Pace {
  private static final Duration BADGE_DELAY = Duration.ofMillis(500);

  private final NodeContext node;
  private final Runnable beat;
  private final IntSupplier length;
  private double spacing;
  private double beatsDue;
  private @Nullable Timer timer;
  private boolean badgeDue;

  /** The spacing is in milliseconds. */
  Pace(NodeContext node, double spacing, Runnable beat, IntSupplier length) {
    this.node = node;
    this.spacing = spacing;
    this.beat = beat;
    this.length = length;
  }

  double spacing() {
    return spacing;
  }

  /** A different spacing starts now. */
  void setSpacing(double millis) {
    if (millis != spacing) {
      spacing = millis;
      if (isRunning()) {
        restart();
      }
    }
  }

  boolean isRunning() {
    return timer != null;
  }

  void restart() {
    stop();
    timer = node.every(Controls.duration(spacing), this::tick);
  }

  void stop() {
    if (timer != null) {
      timer.cancel();
      timer = null;
    }
    beatsDue = 0;
  }

  /** A timer ticks at most once a millisecond, so a faster pace has several beats a tick. */
  private void tick() {
    beatsDue += spacing > 0 && spacing < 1 ? 1 / spacing : 1;
    do {
      beatsDue--;
      beat.run();
    } while (beatsDue >= 1 && length.getAsInt() > 0);
    beatsDue = Math.max(beatsDue, 0) % 1;
    showLengthSoon();
  }

  void showLengthSoon() {
    if (!badgeDue) {
      badgeDue = true;
      node.after(
          BADGE_DELAY,
          () -> {
            badgeDue = false;
            node.status(Badges.waiting(length.getAsInt()));
          });
    }
  }
}
