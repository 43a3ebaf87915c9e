package dev.sluice.expressions;

import dev.sluice.api.Scope;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.jspecify.annotations.Nullable;

/**
 * Makes a static method a function of double braces.
 *
 * <p>Arguments are {@linkplain Coercions coerced} to the method's parameter types, constants once
 * when the flow loads. A null for a parameter that is not {@link Nullable} makes the result null. A
 * first parameter of type {@link Scope} is supplied by the call, and one of type {@link Lazy} is
 * worked out only when asked for.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Builtin {
  /** As in {@code SUBSTRING(text, start, end?)} or {@code SUM(numbers...)}. */
  String signature();

  /** For the reference page, in Markdown. */
  String help();

  /** Each is {@code EXPRESSION -> JSON}. They appear on the reference page and run as tests. */
  String[] examples() default {};
}
