package dev.sluice.jdbc;

import dev.sluice.api.FlowException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What a database or its driver refused, in one line that names the connection. */
public final class DatabaseException extends FlowException {
  private static final long serialVersionUID = 1L;

  private final SQLException refusal;

  DatabaseException(String message, SQLException refusal, boolean passing) {
    super(message, refusal, passing);
    this.refusal = refusal;
  }

  /** The same failure with a sentence added. */
  public DatabaseException withHint(String hint) {
    return new DatabaseException(getMessage() + " " + hint, refusal, isPassing());
  }

  /** The SQLSTATE, where the driver gives one. */
  @Override
  public @Nullable String code() {
    return refusal.getSQLState();
  }
}
