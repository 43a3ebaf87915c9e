/** Files that users write, as trees in which every value knows its place. */
package dev.sluice.engine.document;
