package dev.sluice.engine.credentials;

import dev.sluice.api.FlowException;
import dev.sluice.api.Sha256;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Reads the {@code NAME_cred.json} that Node-RED keeps beside a flow file. It is never written. */
final class NodeRedCredentials {
  private static final int NONCE_DIGITS = 32;
  private static final Pattern IN_SETTINGS =
      Pattern.compile("(?m)^\\s*credentialSecret\\s*:\\s*([\"'])(.+?)\\1");

  private NodeRedCredentials() {}

  /** The credentials by node id. Empty if there is no such file. */
  static Map<String, Object> besideFlows(Path flowFile, @Nullable String givenSecret) {
    Path file =
        flowFile.resolveSibling(
            flowFile.getFileName().toString().replaceFirst("\\.json$", "_cred.json"));
    Map<String, Object> content = objectIn(textOf(file));
    if (!(content.get("$") instanceof String sealed)) {
      return content;
    }
    for (String secret : candidateSecrets(flowFile, givenSecret)) {
      Map<String, Object> opened = open(sealed, secret);
      if (opened != null) {
        return opened;
      }
    }
    throw new FlowException(
        "Cannot decrypt "
            + file.getFileName()
            + ". Put Node-RED's secret in sluice.yaml as \"credentialSecret\","
            + " or copy its .config.runtime.json beside the file.");
  }

  /** The project's secret, and those in Node-RED's own files. */
  private static List<String> candidateSecrets(Path flowFile, @Nullable String givenSecret) {
    Matcher setting = IN_SETTINGS.matcher(textOf(flowFile.resolveSibling("settings.js")));
    Object generated =
        objectIn(textOf(flowFile.resolveSibling(".config.runtime.json"))).get("_credentialSecret");
    return Stream.of(givenSecret, setting.find() ? setting.group(2) : null, generated)
        .filter(Objects::nonNull)
        .map(Values::text)
        .toList();
  }

  /** Null if the secret is wrong, which shows only in that no JSON comes out. */
  private static @Nullable Map<String, Object> open(String sealed, String secret) {
    try {
      byte[] key = Sha256.start().digest(secret.getBytes(StandardCharsets.UTF_8));
      Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
      cipher.init(
          Cipher.DECRYPT_MODE,
          new SecretKeySpec(key, "AES"),
          new IvParameterSpec(HexFormat.of().parseHex(sealed, 0, NONCE_DIGITS)));
      String text =
          new String(
              cipher.doFinal(Base64.getDecoder().decode(sealed.substring(NONCE_DIGITS))),
              StandardCharsets.UTF_8);
      return Json.parse(text) instanceof Map<?, ?> object ? Values.object(object) : null;
    } catch (GeneralSecurityException
        | FlowException
        | IllegalArgumentException
        | IndexOutOfBoundsException wrong) {
      return null;
    }
  }

  private static Map<String, Object> objectIn(String json) {
    try {
      return !json.isBlank() && Json.parse(json) instanceof Map<?, ?> object
          ? Values.object(object)
          : Map.of();
    } catch (FlowException e) {
      // The parser's own words could quote a password.
      throw new FlowException(
          "Node-RED's credentials file or .config.runtime.json is not valid JSON. Copy it again.");
    }
  }

  private static String textOf(Path file) {
    try {
      return Files.exists(file) ? Files.readString(file) : "";
    } catch (IOException e) {
      throw FlowException.io("read", file, e);
    }
  }
}
