package dev.sluice.api.node;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import org.jspecify.annotations.Nullable;

/**
 * How a scope ended.
 *
 * @param result the last message that left it, if it succeeded and one did
 * @param error why it failed, if it did
 */
public record Outcome(@Nullable Message result, @Nullable FlowException error) {}
