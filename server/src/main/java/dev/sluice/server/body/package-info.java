/** Reads the bodies and queries of requests into values, as Express does. */
package dev.sluice.server.body;
