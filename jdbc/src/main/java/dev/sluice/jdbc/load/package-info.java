/**
 * Writes rows into tables. {@link dev.sluice.jdbc.load.TableWriter} finds or makes the table, and a
 * loader sends the rows in chunks by the fastest way that the database offers.
 */
package dev.sluice.jdbc.load;
