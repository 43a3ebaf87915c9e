/** The nodes that take HTTP requests and answer them. */
package dev.sluice.nodes.network.server;
