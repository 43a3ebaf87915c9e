package dev.sluice.jdbc.load;

import dev.sluice.jdbc.Session;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * One way to get fitted rows to one table. One thread at a time sends, though not always the same.
 */
interface Transport extends AutoCloseable {
  /** Makes a parcel, which can be filled while another is being sent. */
  Parcel newParcel();

  /** The {@linkplain Batch#weight weight} of rows that is worth sending at once. */
  long fullWeight();

  /** Whether a refusal says which row it is about, so that there is no need to search for it. */
  default boolean namesRefusedRow() {
    return false;
  }

  @Override
  default void close() throws SQLException {}

  /** Rows that are ready to be sent, as a whole or in part, and more than once. */
  interface Parcel {
    /** Starts a row, in place of any that was not ended. Its values follow in order. */
    void beginRow(int width);

    void put(int column, @Nullable Object value);

    void endRow();

    void send(int from, int to) throws SQLException;

    /** Leaves all its rows to the session, to be sent with others. False if that cannot be. */
    default boolean holdIn(Session session) {
      return false;
    }

    void clear();
  }

  /** A parcel that also takes values straight from a file's bytes. */
  interface CellParcel extends Parcel {
    void putPlain(int column, PlainCell cell);
  }
}
