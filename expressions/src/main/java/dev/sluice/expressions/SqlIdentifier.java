package dev.sluice.expressions;

import java.util.List;

/**
 * The value of {@code IDENTIFIER(...)}: a name for a SQL node to quote, where it would bind any
 * other value. No data can pose as one.
 *
 * @param parts the function's arguments, such as a schema and a table
 */
public record SqlIdentifier(List<String> parts) {
  @Override
  public String toString() {
    return String.join(".", parts);
  }
}
