/**
 * Finished pages, and the PDF files made of them. A page names its fonts and images by a digest of
 * their files, and its glyphs by their numbers in the whole font. So pages from any day can be
 * copied into one file as they are, and that file holds each font and image once.
 */
package dev.sluice.nodes.print.pdf;
