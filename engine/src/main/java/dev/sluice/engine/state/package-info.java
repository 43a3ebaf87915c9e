/** What a project remembers between runs and restarts. */
package dev.sluice.engine.state;
