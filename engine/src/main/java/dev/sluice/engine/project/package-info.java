/** A folder of flows with its settings: where the engine is entered. */
package dev.sluice.engine.project;
