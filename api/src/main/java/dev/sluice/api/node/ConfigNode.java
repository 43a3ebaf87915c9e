package dev.sluice.api.node;

/**
 * Settings that other nodes share by its id, through {@link NodeContext#peer}. It starts before
 * them.
 */
public interface ConfigNode extends Node {}
