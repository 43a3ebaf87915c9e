/** From records to print files: data sets, content sets, job sets and PDF. */
package dev.sluice.nodes.print;
