package dev.sluice.engine.graph;

import java.util.Map;

/**
 * What a notation needs to read a file.
 *
 * @param environment the process's variables
 */
public record Reading(
    NodeCatalog catalog, Map<String, String> environment, Credentials credentials) {}
