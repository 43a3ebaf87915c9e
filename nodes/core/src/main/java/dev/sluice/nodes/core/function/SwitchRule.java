package dev.sluice.nodes.core.function;

import dev.sluice.api.option.Option;
import org.jspecify.annotations.Nullable;

/** One rule of a switch, as it is written. */
record SwitchRule(
    @Option(
            name = "t",
            value =
                "The test. `hask` looks for a key, `cont` for text; `head`, `tail` and `index` test the place"
                    + " in a sequence; `jsonata_exp` is met if `v` gives true, and knows that place as `$I` of"
                    + " `$N`; `else` is met if no rule before it was.",
            orElse = "eq")
        Test test,
    @Option(
            name = "v",
            value =
                "What to compare with. For `istype`: string, number, boolean, array, buffer, object, json,"
                    + " null or undefined.")
        @Nullable Object value,
    @Option(
            name = "vt",
            value =
                "The type of `v`: `str`, `num`, `env`, `msg`, `flow`, `global`, `jsonata`, or `prev` for the"
                    + " value of the message before. Without it, a number if `v` reads as one.")
        @Nullable String valueType,
    @Option(name = "v2", value = "The other end of the range, for `btwn` and `index`.")
        @Nullable Object end,
    @Option(name = "v2t", value = "The type of `v2`.") @Nullable String endType,
    @Option(name = "case", value = "Whether `regex` ignores case.", orElse = "false")
        boolean ignoreCase) {

  enum Test {
    EQ,
    NEQ,
    LT,
    LTE,
    GT,
    GTE,
    HASK,
    BTWN,
    CONT,
    REGEX,
    TRUE,
    FALSE,
    NULL,
    NNULL,
    ISTYPE,
    EMPTY,
    NEMPTY,
    HEAD,
    INDEX,
    TAIL,
    JSONATA_EXP,
    ELSE;

    boolean takesValue() {
      return switch (this) {
        case TRUE, FALSE, NULL, NNULL, EMPTY, NEMPTY, ELSE -> false;
        default -> true;
      };
    }

    boolean takesEnd() {
      return this == BTWN || this == INDEX;
    }
  }

  SwitchRule {
    if (test == Test.JSONATA_EXP && valueType == null) {
      valueType = "jsonata";
    }
    Criterion.of(test, value, valueType, end, endType, ignoreCase);
  }

  Criterion compile() {
    return Criterion.of(test, value, valueType, end, endType, ignoreCase);
  }
}
