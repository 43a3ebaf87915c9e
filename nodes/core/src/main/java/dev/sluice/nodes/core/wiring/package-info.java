/**
 * Nodes that connect others: links, junctions, and those that hear of errors, status and
 * completion.
 */
package dev.sluice.nodes.core.wiring;
