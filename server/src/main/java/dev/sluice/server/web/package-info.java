/** The web server, and what the routes of flows and Sluice's own have in common. */
package dev.sluice.server.web;
