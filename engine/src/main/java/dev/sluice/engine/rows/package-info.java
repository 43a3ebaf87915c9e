/** Rows that can be forked, peeked at and spooled, whatever their source. */
package dev.sluice.engine.rows;
