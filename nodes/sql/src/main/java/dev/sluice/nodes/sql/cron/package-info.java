/** The {@code sql-cron} step: its transaction, its placeholders and its forms of output. */
package dev.sluice.nodes.sql.cron;
