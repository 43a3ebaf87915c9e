/** The hot folder. */
package dev.sluice.nodes.files.folder;
