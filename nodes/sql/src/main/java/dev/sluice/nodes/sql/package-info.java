/** Nodes that query and write databases. */
package dev.sluice.nodes.sql;
