/** The kinds of node. Each is a record of options, annotated with {@code NodeType}. */
package dev.sluice.api.node;
