package dev.sluice.api.node;

import dev.sluice.api.FlowException;
import java.util.List;
import java.util.function.Predicate;

/** A node that cannot stand just anywhere in a flow. */
public interface Placed {

  /**
   * Called as the flow loads.
   *
   * @throws FlowException to refuse the flow
   */
  void checkPlace(Place place);

  /** A node among the others of its flow. */
  interface Place {
    String type();

    Record options();

    /** False for a YAML step without an id. */
    boolean hasOwnId();

    /** The nodes that its messages go to. */
    List<Place> next();

    /** The nodes that are written before it. */
    List<Place> earlier();

    /**
     * Refuses a second step without an id that would have the same stored position.
     *
     * @param isTwin tests the options of another node
     */
    default void requireNoTwin(Predicate<Record> isTwin) {
      if (!hasOwnId()
          && earlier().stream()
              .anyMatch(other -> !other.hasOwnId() && isTwin.test(other.options()))) {
        throw new FlowException(
            "An earlier step reads the same, and the two would share one position. Give the new one an id.");
      }
    }
  }
}
