/** Walks dependent selects depth first, while fetching children for many parents at once. */
package dev.sluice.nodes.sql.cron.fetch;
