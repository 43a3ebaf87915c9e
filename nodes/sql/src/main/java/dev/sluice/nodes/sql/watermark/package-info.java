/** Reads only the rows of a select that have not been delivered yet. */
package dev.sluice.nodes.sql.watermark;
