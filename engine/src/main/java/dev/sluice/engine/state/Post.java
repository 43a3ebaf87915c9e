package dev.sluice.engine.state;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a commit does to the queues of events.
 *
 * @param consumed the ids of the events that it acknowledges
 */
public record Post(List<Letter> published, List<Long> consumed) {

  public static final Post NONE = new Post(List.of(), List.of());

  /** An event that has no id yet. Its body is spelled by {@link StoredValues}. */
  public record Letter(String name, String body) {}

  public boolean isEmpty() {
    return published.isEmpty() && consumed.isEmpty();
  }

  public Post followedBy(Post later) {
    if (isEmpty() || later.isEmpty()) {
      return isEmpty() ? later : this;
    }
    return new Post(
        Stream.concat(published.stream(), later.published.stream()).toList(),
        Stream.concat(consumed.stream(), later.consumed.stream()).toList());
  }
}
