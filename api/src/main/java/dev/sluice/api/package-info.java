/** What a node is, what it receives, and what it may ask of the engine. */
package dev.sluice.api;
