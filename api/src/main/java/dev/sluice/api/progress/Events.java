package dev.sluice.api.progress;

import org.jspecify.annotations.Nullable;

/** A {@linkplain Scope#service service} for steps that publish events. */
public interface Events {

  /**
   * Has an event join its queue at the run's next commit point. It is forgotten if the step's scope
   * fails before. Never blocks.
   */
  void publish(String name, @Nullable Object body);
}
