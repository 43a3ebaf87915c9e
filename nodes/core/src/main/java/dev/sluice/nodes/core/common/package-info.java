/** Node-RED's nodes that start messages and show them. */
package dev.sluice.nodes.core.common;
