/** Node-RED's nodes for files. */
package dev.sluice.nodes.files.nodered;
