package dev.sluice.nodes.core.sequence;

import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionException;
import dev.sluice.expressions.nodered.NodeJsonata;
import dev.sluice.expressions.nodered.TypedValue;
import org.jspecify.annotations.Nullable;

/**
 * The options of a {@link Join} that reduces. Other modes leave them unchecked, as the editor hides
 * them.
 */
record Reduction(
    @Option(
            "For `reduce`: JSONata that gives the next value from a message. `$A` is the value so"
                + " far, `$I` the message's index and `$N` the count.")
        @Nullable String reduceExp,
    @Option("The first value of `$A`.") @Nullable Object reduceInit,
    @Option("The type of `reduceInit`, such as `num`, `str` or `json`.")
        @Nullable String reduceInitType,
    @Option("JSONata that turns the last `$A` into the payload, such as `$A / $N`.")
        @Nullable String reduceFixup,
    @Option(value = "Goes from the last message to the first.", orElse = "false")
        boolean reduceRight) {

  record Fold(TypedValue first, NodeJsonata step, @Nullable NodeJsonata fixup, boolean backwards) {}

  Fold compile() {
    if (reduceExp == null || reduceExp.isBlank()) {
      throw new OptionException("reduceExp", "reduce needs reduceExp, such as $A + payload.");
    }
    return new Fold(
        TypedValue.of(reduceInitType, reduceInit),
        NodeJsonata.compile(reduceExp),
        reduceFixup == null || reduceFixup.isBlank() ? null : NodeJsonata.compile(reduceFixup),
        reduceRight);
  }
}
