package dev.sluice.expressions;

import java.security.SecureRandom;
import java.util.UUID;

/** Functions whose results cannot be guessed, so that they may serve as tokens. */
final class RandomFunctions {
  private static final String DIGITS = "0123456789";
  private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  private static final SecureRandom RANDOM = new SecureRandom();

  enum Alphabet {
    ALPHANUMERIC(LETTERS + DIGITS),
    ALPHABETIC(LETTERS),
    ASCII(LETTERS + DIGITS + " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"),
    NUMERIC(DIGITS);

    private final String characters;

    Alphabet(String characters) {
      this.characters = characters;
    }
  }

  private RandomFunctions() {}

  @Builtin(
      signature = "RANDOMSTRINGS(alphabet, length)",
      help = "Text from `ALPHANUMERIC`, `ALPHABETIC`, `NUMERIC` or printable `ASCII` characters.",
      examples = "MATCHES(RANDOMSTRINGS('NUMERIC', 6), '\\d{6}') -> true")
  static String randomStrings(Alphabet alphabet, int length) {
    char[] text = new char[TextFunctions.checkedLength(length)];
    for (int i = 0; i < text.length; i++) {
      text[i] = alphabet.characters.charAt(RANDOM.nextInt(alphabet.characters.length()));
    }
    return new String(text);
  }

  @Builtin(
      signature = "RANDOMNUMBERS(min, max)",
      help = "A whole number. Both ends are included.",
      examples = "RANDOMNUMBERS(7, 7) -> 7")
  static long randomNumbers(long min, long max) {
    if (min > max) {
      throw new BadValue(min, "is above " + max + ". Give the smaller number first.");
    }
    if (max < Long.MAX_VALUE) {
      return RANDOM.nextLong(min, max + 1);
    }
    return min > Long.MIN_VALUE ? RANDOM.nextLong(min - 1, max) + 1 : RANDOM.nextLong();
  }

  @Builtin(signature = "UUID()", help = "A new UUID of version 4.", examples = "SIZE(UUID()) -> 36")
  static String uuid() {
    return UUID.randomUUID().toString();
  }
}
