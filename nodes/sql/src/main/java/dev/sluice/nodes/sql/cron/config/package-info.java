/** Reads and checks SQL cron's properties file. */
package dev.sluice.nodes.sql.cron.config;
