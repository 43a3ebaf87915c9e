/** Text with separators, as people and their programs save it. */
package dev.sluice.formats.csv;
