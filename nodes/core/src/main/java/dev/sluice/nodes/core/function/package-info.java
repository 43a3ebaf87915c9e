/** Node-RED's nodes that change and route one message at a time. */
package dev.sluice.nodes.core.function;
