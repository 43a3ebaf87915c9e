/** The passwords of nodes in JSON flows, which are kept apart from the flows. */
package dev.sluice.engine.credentials;
