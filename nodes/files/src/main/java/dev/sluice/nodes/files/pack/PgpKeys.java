package dev.sluice.nodes.files.pack;

import dev.sluice.api.FlowException;
import dev.sluice.api.Memo;
import dev.sluice.api.transaction.RunFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPSecretKeyRing;
import org.bouncycastle.openpgp.api.OpenPGPCertificate;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.bouncycastle.openpgp.api.OpenPGPKeyReader;
import org.bouncycastle.openpgp.operator.PBESecretKeyDecryptor;
import org.bouncycastle.openpgp.operator.bc.BcPBESecretKeyDecryptorBuilder;
import org.bouncycastle.openpgp.operator.bc.BcPGPDigestCalculatorProvider;

/**
 * Reads files of PGP keys. Its failures are passing ones: they are no fault of the file that the
 * key is needed for, so a hot folder keeps that.
 */
final class PgpKeys {
  /** Unlocking is slow on purpose, and a hot folder would do it for each file. */
  private static final Memo<Locked, List<OpenPGPKey>> UNLOCKED = new Memo<>(64);

  private record Locked(ByteBuffer content, String passphrase) {}

  private PgpKeys() {}

  static List<OpenPGPCertificate> publicKeys(RunFiles files, Path file) {
    return parse(read(files, file), files.display(file));
  }

  /** The keys, without their protection. */
  static List<OpenPGPKey> privateKeys(RunFiles files, Path file, String passphrase) {
    byte[] content = read(files, file);
    return UNLOCKED.get(
        new Locked(ByteBuffer.wrap(content), passphrase),
        unused -> unlock(parse(content, files.display(file)), passphrase, files.display(file)));
  }

  private static byte[] read(RunFiles files, Path file) {
    try (InputStream in = files.open(file)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw FlowException.io("read", files.display(file), e);
    } catch (FlowException e) {
      throw FlowException.passing(e.getMessage(), e);
    }
  }

  private static List<OpenPGPCertificate> parse(byte[] content, String name) {
    String problem = name + " holds no PGP key. Make it with gpg --export.";
    try {
      List<OpenPGPCertificate> keys = new OpenPGPKeyReader().parseKeysOrCertificates(content);
      if (keys.isEmpty()) {
        throw FlowException.passing(problem, null);
      }
      return keys;
    } catch (IOException e) {
      throw FlowException.passing(problem, e);
    }
  }

  private static List<OpenPGPKey> unlock(
      List<OpenPGPCertificate> keys, String passphrase, String name) {
    PBESecretKeyDecryptor opener =
        new BcPBESecretKeyDecryptorBuilder(new BcPGPDigestCalculatorProvider())
            .build(passphrase.toCharArray());
    List<OpenPGPKey> unlocked = new ArrayList<>();
    try {
      for (OpenPGPCertificate certificate : keys) {
        if (certificate instanceof OpenPGPKey key) {
          PGPSecretKeyRing ring = key.getPGPSecretKeyRing();
          unlocked.add(new OpenPGPKey(PGPSecretKeyRing.copyWithNewPassword(ring, opener, null)));
        }
      }
    } catch (PGPException e) {
      throw FlowException.passing(
          "The \"passphrase\" is missing, or does not unlock " + name + ".", e);
    }
    if (unlocked.isEmpty()) {
      throw FlowException.passing(
          name + " holds no private key. Make it with gpg --export-secret-keys.", null);
    }
    return List.copyOf(unlocked);
  }
}
