/** The function node, and what its scripts can call. Its JavaScript half is among the resources. */
package dev.sluice.nodes.core.script;
