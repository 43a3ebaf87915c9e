/** Pieces of work that any process of a project can do, and the way to that process. */
package dev.sluice.engine.orders;
