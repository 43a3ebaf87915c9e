/** A flow as nodes and wires, and the notations that it is written in. */
package dev.sluice.engine.graph;
