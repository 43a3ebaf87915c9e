/** Makes a config for SQL cron from the foreign keys of a database. */
package dev.sluice.nodes.sql.cron.wizard;
