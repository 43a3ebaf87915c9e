/**
 * From HTML to finished pages. Open HTML to PDF lays the boxes out; the fonts, files and painting
 * that it asks for are supplied here, so that nothing is fetched, replaced or left out in silence.
 */
package dev.sluice.nodes.print.layout;
