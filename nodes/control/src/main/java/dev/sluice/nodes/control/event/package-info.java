/** The durable queues between flows. */
package dev.sluice.nodes.control.event;
