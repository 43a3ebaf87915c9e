package dev.sluice.expressions;

import org.jspecify.annotations.Nullable;

/** An argument that is worked out only if the function asks for it. */
interface Lazy {
  @Nullable Object get();
}
