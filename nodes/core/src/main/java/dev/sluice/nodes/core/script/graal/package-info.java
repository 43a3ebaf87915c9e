/**
 * All that knows GraalJS. It uses the engine's own object model rather than polyglot proxies:
 * scripts then get real objects and arrays, and a message crosses in a third of the time. That
 * model is no public API, so a new version of GraalJS may need changes here, and only here.
 *
 * <p>Other packages hold JavaScript values as {@code Object}, and hand them to a {@link
 * dev.sluice.nodes.core.script.graal.Realm}.
 */
package dev.sluice.nodes.core.script.graal;
