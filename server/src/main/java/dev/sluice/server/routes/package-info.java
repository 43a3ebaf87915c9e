/** Takes requests to the flows' nodes. No thread waits for a client or a flow here. */
package dev.sluice.server.routes;
