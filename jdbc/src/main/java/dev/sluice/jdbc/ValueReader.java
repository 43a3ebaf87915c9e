package dev.sluice.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads one column of a result's current row as a {@linkplain Values value}. */
public interface ValueReader {
  @Nullable Object read(ResultSet result, int column) throws SQLException;
}
