/** Turns elements of a file into options records, guided by the records' own declarations. */
package dev.sluice.engine.option;
