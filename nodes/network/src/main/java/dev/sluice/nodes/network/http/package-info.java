/** What the nodes that call and those that answer have in common. */
package dev.sluice.nodes.network.http;
