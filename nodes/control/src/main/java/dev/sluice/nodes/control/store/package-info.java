/** The object store: MongoDB's queries and updates on documents in the state database. */
package dev.sluice.nodes.control.store;
