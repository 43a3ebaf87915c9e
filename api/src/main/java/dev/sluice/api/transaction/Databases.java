package dev.sluice.api.transaction;

import dev.sluice.api.Scope;
import dev.sluice.api.node.DatabaseStep;
import java.sql.Connection;

/**
 * The project's connections, as a {@linkplain Scope#service service} for a {@link DatabaseStep}.
 */
public interface Databases {
  /** The run's connection of that name. The engine commits and closes it. */
  Connection connect(String name, Scope scope);
}
