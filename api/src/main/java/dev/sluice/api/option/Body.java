package dev.sluice.api.option;

/** Nested steps. In the graph they are whatever is wired to an extra output of the node. */
public record Body(int output) {}
