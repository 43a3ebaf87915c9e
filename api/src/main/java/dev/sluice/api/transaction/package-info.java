/** What enlists in a run, to be committed or undone by the engine. */
package dev.sluice.api.transaction;
