/**
 * The nodes of the package {@code node-red-node-mysql}, so that flows which use it run unchanged.
 */
package dev.sluice.nodes.sql.mysql;
