package dev.sluice.nodes.sql.cron.wizard;

import org.jspecify.annotations.Nullable;

/**
 * A table or view, as its database spells it.
 *
 * @param label what users call it: its name, after its schema unless that is the current one
 * @param sql the label with its parts in quotes
 */
public record Table(
    @Nullable String catalog, @Nullable String schema, String name, String label, String sql) {}
