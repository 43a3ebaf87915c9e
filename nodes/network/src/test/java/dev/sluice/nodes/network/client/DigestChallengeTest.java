package dev.sluice.nodes.network.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class DigestChallengeTest {
  private static String sha256(String text) throws NoSuchAlgorithmException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
  }

  @Test
  void answersTheFirstChallengeWhoseAlgorithmItKnows() throws NoSuchAlgorithmException {
    List<String> demands =
        List.of(
            "Basic realm=\"shop\"",
            "Digest realm=\"shop\", nonce=\"n0\", algorithm=ROT13",
            "Digest realm=\"shop\", qop=\"auth-int, auth\", algorithm=SHA-256-sess, nonce=\"n1\", opaque=\"o\"");
    Login login = new Login(AuthType.DIGEST, "bob", "pw");
    String answer =
        DigestChallenge.among(demands)
            .orElseThrow()
            .answer(login, "PUT", URI.create("http://h/a?b"));

    String ownNonce = answer.replaceFirst(".*cnonce=\"(\\w+)\".*", "$1");
    String secret = sha256(sha256("bob:shop:pw") + ":n1:" + ownNonce);
    String proof = sha256(secret + ":n1:00000001:" + ownNonce + ":auth:" + sha256("PUT:/a?b"));
    assertThat(answer).contains("response=\"" + proof + "\"", "uri=\"/a?b\"", "opaque=\"o\"");
  }
}
