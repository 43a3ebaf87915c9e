package dev.sluice.api.node;

/** A node that turns a message of rows into one message of rows, and works row by row. */
public interface RowStep {}
