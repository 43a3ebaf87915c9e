package dev.sluice.api.node;

/** A step that may wait for I/O. The blocking steps of a scope run on a worker, one at a time. */
public interface BlockingStep extends Step {}
