package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Property names in both kinds of string. Recent ones are kept, since one instance for a name saves
 * hashing and comparing it. Threads may race: an entry is immutable, and a lost one is made again.
 */
final class Keys {
  private static final int SIZE = 1024;
  private static final @Nullable Key[] BY_NAME = new Key[SIZE];
  private static final @Nullable Key[] BY_KEY = new Key[SIZE];

  private record Key(String name, TruffleString key) {}

  private Keys() {}

  static TruffleString of(String name) {
    int index = name.hashCode() & (SIZE - 1);
    Key known = BY_NAME[index];
    if (known == null || !known.name().equals(name)) {
      known = new Key(name, Strings.fromJavaString(name));
      BY_NAME[index] = known;
    }
    return known.key();
  }

  static String name(TruffleString key) {
    int index = key.hashCode() & (SIZE - 1);
    Key known = BY_KEY[index];
    if (known == null || !known.key().equals(key)) {
      known = new Key(Strings.toJavaString(key), key);
      BY_KEY[index] = known;
    }
    return known.name();
  }
}
