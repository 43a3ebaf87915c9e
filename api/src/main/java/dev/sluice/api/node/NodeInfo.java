package dev.sluice.api.node;

import org.jspecify.annotations.Nullable;

/**
 * Which node this is.
 *
 * @param id unique in its flow file; in a subflow it starts with the instance's id
 * @param name empty or null if it has none
 * @param flowId the id of its tab, or of the subflow instance that it is in
 * @param path the ids from its tab down to itself, joined by slashes
 */
public record NodeInfo(String id, String type, @Nullable String name, String flowId, String path) {}
