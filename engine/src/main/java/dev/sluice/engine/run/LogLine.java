package dev.sluice.engine.run;

import dev.sluice.api.LogLevel;

/**
 * Something that a step or the engine has to say. It holds no secret.
 *
 * @param source the step, with its file and line
 */
public record LogLine(LogLevel level, String source, String text) {}
