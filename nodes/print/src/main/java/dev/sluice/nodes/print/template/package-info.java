/**
 * From a template and a record to an HTML document, in which the record's values are only ever
 * text.
 */
package dev.sluice.nodes.print.template;
