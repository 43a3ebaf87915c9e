/** The table of file formats, their options, and files as rows. */
package dev.sluice.formats;
