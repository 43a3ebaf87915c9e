/** Node-RED's nodes that split, gather and time sequences of messages. */
package dev.sluice.nodes.core.sequence;
