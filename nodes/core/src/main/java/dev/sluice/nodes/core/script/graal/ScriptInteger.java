package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.js.runtime.BigInt;
import java.math.BigDecimal;

/** A BigInt: an exact number for other nodes, and a BigInt again for the next script. */
final class ScriptInteger extends BigDecimal {
  private static final long serialVersionUID = 1L;

  ScriptInteger(BigInt whole) {
    super(whole.bigIntegerValue());
  }

  BigInt toScript() {
    return BigInt.fromBigInteger(toBigInteger());
  }
}
