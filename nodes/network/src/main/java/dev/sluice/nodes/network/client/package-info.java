/** Calling web services. */
package dev.sluice.nodes.network.client;
