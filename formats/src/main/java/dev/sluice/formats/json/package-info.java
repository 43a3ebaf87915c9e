/** JSON documents and JSON Lines. */
package dev.sluice.formats.json;
