/**
 * A run's changes to files: staged beside their targets, published at a commit point, and journaled
 * so that whoever comes next can finish or undo them after a crash.
 */
package dev.sluice.engine.files;
