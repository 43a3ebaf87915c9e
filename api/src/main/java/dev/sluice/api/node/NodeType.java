package dev.sluice.api.node;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names a node. The annotated record implements {@link Step} or {@link Node}, and its components
 * are the node's {@linkplain Option options}: validation and the reference page derive from them.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface NodeType {
  String name();

  /** What the node does and what it passes on, in Markdown. The first sentence stands alone. */
  String help();
}
