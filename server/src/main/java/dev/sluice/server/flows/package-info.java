/** Keeps the running flows in step with their files. */
package dev.sluice.server.flows;
