/**
 * The stored progress of steps, as people, dataflows and the ranges of a copy see and change it.
 */
package dev.sluice.engine.positions;
