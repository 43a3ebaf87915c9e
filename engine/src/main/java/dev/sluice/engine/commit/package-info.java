/**
 * A commit point, which ties databases, files and Sluice's own state together, and the settling of
 * those that a crash has cut off. It knows nothing of flows or messages.
 */
package dev.sluice.engine.commit;
