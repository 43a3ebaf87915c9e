package dev.sluice.engine.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SecretsTest {
  @Test
  void hidesKnownSecretsAndPasswordsInUrls() {
    Secrets secrets = new Secrets(List.of("tr0ub4dor", "a"));
    assertThat(
            secrets.hide("a tr0ub4dor at jdbc:x://me:pw@host/db?user=me&password=p%20w&ssl=true"))
        .isEqualTo("a *** at jdbc:x://me:***@host/db?user=me&password=***&ssl=true");
  }
}
