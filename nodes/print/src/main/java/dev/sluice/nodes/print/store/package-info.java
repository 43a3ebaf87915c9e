/**
 * The files of a set. Each set has one file of entries: a header, then a list of values for each
 * record, document or place in a job. A content set also has the fonts and images that it uses.
 */
package dev.sluice.nodes.print.store;
