/** What a file format implements, and what all formats share. */
package dev.sluice.formats.spi;
