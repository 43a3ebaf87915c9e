/** How nodes take HTTP requests from the server, and answer them. */
package dev.sluice.api.http;
