package dev.sluice.nodes.core.script.graal;

import org.jspecify.annotations.Nullable;

/** Java code that scripts call. */
public interface HostFunction {
  /** Returns a Java or a JavaScript value. */
  @Nullable Object call(Arguments arguments);
}
