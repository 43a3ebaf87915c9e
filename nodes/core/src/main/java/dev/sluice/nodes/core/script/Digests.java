package dev.sluice.nodes.core.script;

import dev.sluice.api.FlowException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The hashes and random bytes of the {@code crypto} module, under Node.js's names. */
final class Digests {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Digests() {}

  static byte[] hash(String algorithm, byte[] data) {
    try {
      return MessageDigest.getInstance(javaName(algorithm)).digest(data);
    } catch (GeneralSecurityException e) {
      throw unknown(algorithm, e);
    }
  }

  static byte[] hmac(String algorithm, byte[] key, byte[] data) {
    try {
      Mac mac = Mac.getInstance("Hmac" + javaName(algorithm).replace("SHA-", "SHA"));
      // Java refuses an empty key. Keys are padded with zeros, so one zero is the same.
      mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, mac.getAlgorithm()));
      return mac.doFinal(data);
    } catch (GeneralSecurityException e) {
      throw unknown(algorithm, e);
    }
  }

  static byte[] random(int count) {
    byte[] bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  private static String javaName(String algorithm) {
    return algorithm.toUpperCase(Locale.ROOT).replaceFirst("^SHA(1|224|256|384|512)$", "SHA-$1");
  }

  private static FlowException unknown(String algorithm, Exception cause) {
    return new FlowException(
        "There is no digest \"" + algorithm + "\". Use one such as md5, sha1, sha256 or sha512.",
        cause);
  }
}
