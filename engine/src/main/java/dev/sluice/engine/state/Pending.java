package dev.sluice.engine.state;

import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a commit stores in the state database, after the databases and the files.
 *
 * @param id names the commit if it is noted in a journal or a receipt, from which recovery may
 *     apply it a second time
 */
public record Pending(@Nullable String id, List<Mark> marks, Post post) {

  /** Whether storing it twice would do harm, so that it is remembered until it is settled. */
  public boolean mustBeRemembered() {
    return id != null && !post.published().isEmpty();
  }

  public String write() {
    List<List<String>> letters =
        post.published().stream().map(letter -> List.of(letter.name(), letter.body())).toList();
    return Json.write(Arrays.asList(id, Mark.writeAll(marks), letters, post.consumed()));
  }

  public static Pending read(String text) {
    List<?> fields = Values.elements(Json.parse(text));
    List<Post.Letter> letters =
        Values.elements(fields.get(2)).stream()
            .map(Values::elements)
            .map(letter -> new Post.Letter((String) letter.get(0), (String) letter.get(1)))
            .toList();
    List<Long> consumed = Values.elements(fields.get(3)).stream().map(Long.class::cast).toList();
    return new Pending(
        (String) fields.get(0), Mark.readAll((String) fields.get(1)), new Post(letters, consumed));
  }
}
