package dev.sluice.api.option;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An option of a node. It is required unless it has {@link #orElse} or is {@link Nullable}.
 *
 * <p>Its type is one of: {@code String} (taken as written), {@code boolean}, {@code int}, {@code
 * long}, {@code double}, {@link Duration}, {@code Object} (any value), an enum (in lower case, with
 * hyphens), a type of this package, a record of options, a {@code List} (one value stands for a
 * list of one) or {@code Map<String, T>} of these, or a class with {@code static T
 * fromOption(Object)} or {@code static T fromFile(}{@link ProjectFile}{@code )}.
 *
 * <p>A record's constructor and {@code fromOption} refuse a value with {@link OptionException}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Option {
  /** One or two sentences for the reference page, in Markdown. */
  String value();

  /** The default, written in YAML. */
  String orElse() default "";

  /**
   * The default in a JSON flow, where Node-RED's runtime assumes another than its editor writes.
   * May be {@code null}.
   */
  String inJson() default "";

  Credential credential() default Credential.NONE;

  /** The option's key, where it differs from the component's name. */
  String name() default "";
}
