package dev.sluice.api.rows;

import dev.sluice.api.Scope;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A payload of any size in flat memory, made by {@link Scope#rows}. It can be read once, closes
 * itself at its end, and is safe to use from any thread.
 */
public interface Rows extends RowSource {
  /** The rows of a payload: rows, an array of objects, or one object. Null has none. */
  static Rows of(@Nullable Object payload, Scope scope) {
    return payload instanceof Rows rows ? rows : scope.rows(ObjectRows.of(payload));
  }

  /** Empty once a batch has been read or the rows have been spooled. */
  @Override
  <T> Optional<T> origin(Class<T> kind);

  /** Counts rows that a sink has moved through the {@link #origin}. It then closes these rows. */
  void countTakenOver(long rows);

  /**
   * A second reader of the rows not yet read, which re-reads the source or shares a spool. Never
   * blocks.
   */
  Rows fork();

  /** Reads what is left to disk now, so that the source is free. Readers notice nothing. */
  void spool();

  /**
   * The rows not yet read as an array of objects. They can still be read afterwards.
   *
   * @throws FlowException if they would take too much memory
   */
  List<Object> toList();

  /** Like {@link #toList}, but only the first few. */
  List<Object> peek(int count);

  /** Ends the reading. Further calls do nothing. */
  @Override
  void close();
}
