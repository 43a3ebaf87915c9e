/** How a node declares its options, and the types that are compiled when a flow loads. */
package dev.sluice.api.option;
