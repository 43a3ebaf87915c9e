package dev.sluice.api.option;

/**
 * Steps on an extra output of the node. Unlike a {@link Body} they are no scope: in YAML their ends
 * are wired to the step after the node.
 */
public record Branch(int output) {}
