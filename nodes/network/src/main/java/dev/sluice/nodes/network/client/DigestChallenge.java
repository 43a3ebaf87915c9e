package dev.sluice.nodes.network.client;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server's demand for a digest login (RFC 7616). */
record DigestChallenge(Map<String, String> parts) {
  private static final Pattern PART = Pattern.compile("([\\w-]+)=(?:\"([^\"]*)\"|([^\\s,]+))");
  private static final String SESSION = "-SESS";
  private static final String FIRST_USE = "00000001";
  private static final Map<String, String> ALGORITHMS =
      Map.of("MD5", "MD5", "SHA-256", "SHA-256", "SHA-512-256", "SHA-512/256");

  /** The first of some WWW-Authenticate headers that can be answered. */
  static Optional<DigestChallenge> among(List<String> headers) {
    return headers.stream()
        .filter(header -> header.toLowerCase(Locale.ROOT).startsWith("digest "))
        .map(DigestChallenge::parse)
        .filter(challenge -> ALGORITHMS.containsKey(challenge.algorithm().replace(SESSION, "")))
        .findFirst();
  }

  private static DigestChallenge parse(String header) {
    Map<String, String> parts = new HashMap<>();
    for (Matcher part = PART.matcher(header); part.find(); ) {
      String value = part.group(2) == null ? part.group(3) : part.group(2);
      parts.putIfAbsent(part.group(1).toLowerCase(Locale.ROOT), value);
    }
    return new DigestChallenge(parts);
  }

  String answer(Login login, String method, URI url) {
    String target = Urls.pathAndQuery(url);
    String nonce = part("nonce");
    String ownNonce = UUID.randomUUID().toString().replace("-", "");
    String secret = hash(login.user(), part("realm"), login.password());
    if (algorithm().endsWith(SESSION)) {
      secret = hash(secret, nonce, ownNonce);
    }
    StringJoiner fields = new StringJoiner(", ", "Digest ", "");
    fields.add(quoted("username", login.user())).add(quoted("realm", part("realm")));
    fields.add(quoted("nonce", nonce)).add(quoted("uri", target));
    String request = hash(method, target);
    if (List.of(part("qop").split("\\s*,\\s*", -1)).contains("auth")) {
      fields.add("qop=auth").add("nc=" + FIRST_USE).add(quoted("cnonce", ownNonce));
      fields.add(quoted("response", hash(secret, nonce, FIRST_USE, ownNonce, "auth", request)));
    } else {
      fields.add(quoted("response", hash(secret, nonce, request)));
    }
    if (parts.containsKey("algorithm")) {
      fields.add("algorithm=" + part("algorithm"));
    }
    if (parts.containsKey("opaque")) {
      fields.add(quoted("opaque", part("opaque")));
    }
    return fields.toString();
  }

  private String part(String name) {
    return parts.getOrDefault(name, "");
  }

  private String algorithm() {
    return parts.getOrDefault("algorithm", "MD5").toUpperCase(Locale.ROOT);
  }

  private String hash(String... texts) {
    try {
      MessageDigest digest =
          MessageDigest.getInstance(ALGORITHMS.get(algorithm().replace(SESSION, "")));
      return HexFormat.of()
          .formatHex(digest.digest(String.join(":", texts).getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String quoted(String name, String value) {
    return name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
  }
}
