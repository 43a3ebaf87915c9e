/** Compiles the options of nodes: double braces, JSONPath, JSONata and file paths. */
package dev.sluice.expressions;
