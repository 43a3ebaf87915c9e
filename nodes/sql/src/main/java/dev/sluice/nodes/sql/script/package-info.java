/** SQL as a flow's author writes it: statements with double braces. */
package dev.sluice.nodes.sql.script;
