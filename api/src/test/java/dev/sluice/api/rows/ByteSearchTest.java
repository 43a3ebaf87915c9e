package dev.sluice.api.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ByteSearchTest {
  /** Those on either side of each border in the rules of UTF-8. */
  private static final byte[] BORDERS =
      HexFormat.of().parseHex("007f808f909fa0bfc0c1c2dfe0e1ecedeeeff0f1f3f4f5f7f8ff");

  @Test
  void everyCharacterIsUtf8() {
    int[] characters =
        IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
            .filter(character -> Character.getType(character) != Character.SURROGATE)
            .toArray();
    byte[] bytes = new String(characters, 0, characters.length).getBytes(StandardCharsets.UTF_8);

    assertThat(ByteSearch.isUtf8(bytes, 0, bytes.length)).isTrue();
  }

  @Test
  void utf8IsWhatTheDecoderTakes() {
    Random random = new Random(1);
    byte[] bytes = new byte[12];
    for (int round = 0; round < 300_000; round++) {
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = BORDERS[random.nextInt(BORDERS.length)];
      }
      int from = random.nextInt(8);
      int to = from + random.nextInt(5);

      assertThat(ByteSearch.isUtf8(bytes, from, to))
          .as(() -> HexFormat.of().formatHex(bytes, from, to))
          .isEqualTo(decodes(ByteBuffer.wrap(bytes, from, to - from)));
    }
  }

  private static boolean decodes(ByteBuffer bytes) {
    CharBuffer text = CharBuffer.allocate(bytes.remaining());
    return !StandardCharsets.UTF_8.newDecoder().decode(bytes, text, true).isError();
  }
}
