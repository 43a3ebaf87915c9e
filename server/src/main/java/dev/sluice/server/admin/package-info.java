/** Node-RED's Admin API. */
package dev.sluice.server.admin;
