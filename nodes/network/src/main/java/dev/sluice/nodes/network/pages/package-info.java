/** Reads a paged JSON API as rows. */
package dev.sluice.nodes.network.pages;
