/** Connections, their part in a run's transaction, and what differs between databases. */
package dev.sluice.jdbc;
