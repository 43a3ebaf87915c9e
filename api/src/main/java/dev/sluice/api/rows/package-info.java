/** Bulk data as a typed, pull-based stream of batches. */
package dev.sluice.api.rows;
