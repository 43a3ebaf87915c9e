/** Where the object store keeps its documents. */
package dev.sluice.api.documents;
