/** Nodes that read and write files. */
package dev.sluice.nodes.files;
