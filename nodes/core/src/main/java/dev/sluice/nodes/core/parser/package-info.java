/** Nodes that turn CSV, HTML, JSON, XML and YAML into values, and back. */
package dev.sluice.nodes.core.parser;
