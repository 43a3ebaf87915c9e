/** What {@code sluice serve} runs: a project's flows, their routes and the APIs. */
package dev.sluice.server;
