package dev.sluice.api.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into bytes and back, exactly. Stored sets hold such bytes, so a tag never changes.
 */
public final class ValueCodec {
  private static final byte NULL = 0;
  private static final byte TEXT = 1;
  private static final byte CHARACTERS = 2;
  private static final byte LONG = 3;
  private static final byte DECIMAL = 4;
  private static final byte DOUBLE = 5;
  private static final byte TRUE = 6;
  private static final byte FALSE = 7;
  private static final byte BYTES = 8;
  private static final byte DATE = 9;
  private static final byte TIME = 10;
  private static final byte TIMESTAMP = 11;
  private static final byte ZONED = 12;
  private static final byte ARRAY = 13;
  private static final byte OBJECT = 14;

  /** Room for a tag and any value of fixed size. */
  private static final int SMALL_VALUE = 32;

  private ByteBuffer out = ByteBuffer.allocate(1024);

  /** What was written since the last call. It is valid until the next write. */
  public ByteBuffer take() {
    ByteBuffer written = out.duplicate().flip();
    out.clear();
    return written;
  }

  public void write(@Nullable Object value) {
    reserve(SMALL_VALUE);
    if (value instanceof String text) {
      writeText(text);
    } else if (value == null) {
      out.put(NULL);
    } else if (value instanceof BigDecimal decimal) {
      out.put(DECIMAL).putInt(decimal.scale());
      writeBytes(decimal.unscaledValue().toByteArray());
    } else if (value instanceof Long || value instanceof Integer) {
      out.put(LONG).putLong(((Number) value).longValue());
    } else if (value instanceof Double number) {
      out.put(DOUBLE).putDouble(number);
    } else if (value instanceof Boolean flag) {
      out.put(flag ? TRUE : FALSE);
    } else if (value instanceof LocalDate date) {
      out.put(DATE).putLong(date.toEpochDay());
    } else if (value instanceof LocalTime time) {
      out.put(TIME).putLong(time.toNanoOfDay());
    } else if (value instanceof LocalDateTime stamp) {
      out.put(TIMESTAMP);
      writeTimestamp(stamp);
    } else if (value instanceof OffsetDateTime stamp) {
      out.put(ZONED);
      writeTimestamp(stamp.toLocalDateTime());
      out.putInt(stamp.getOffset().getTotalSeconds());
    } else if (value instanceof byte[] bytes) {
      out.put(BYTES);
      writeBytes(bytes);
    } else {
      writeNested(value);
    }
  }

  private void writeNested(Object value) {
    if (value instanceof Map<?, ?> object) {
      out.put(OBJECT).putInt(object.size());
      object.forEach(
          (key, field) -> {
            write(key);
            write(field);
          });
    } else if (Values.plain(value) instanceof List<?> array) {
      out.put(ARRAY).putInt(array.size());
      array.forEach(this::write);
    } else {
      writeText(Values.text(value));
    }
  }

  private void writeText(String text) {
    for (int i = 0; i < text.length(); i++) {
      // UTF-8 would turn half a surrogate pair into a question mark.
      if (Character.isSurrogate(text.charAt(i))) {
        out.put(CHARACTERS).putInt(text.length());
        reserve(text.length() * Character.BYTES);
        text.chars().forEach(character -> out.putChar((char) character));
        return;
      }
    }
    out.put(TEXT);
    writeBytes(text.getBytes(StandardCharsets.UTF_8));
  }

  private void writeBytes(byte[] bytes) {
    reserve(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
  }

  private void writeTimestamp(LocalDateTime stamp) {
    out.putLong(stamp.toLocalDate().toEpochDay()).putLong(stamp.toLocalTime().toNanoOfDay());
  }

  /** The buffer, with room for that many more bytes. */
  public ByteBuffer reserve(int bytes) {
    if (out.remaining() < bytes) {
      out =
          ByteBuffer.allocate(Math.max(out.capacity() * 2, out.position() + bytes)).put(out.flip());
    }
    return out;
  }

  public static @Nullable Object read(ByteBuffer in) {
    byte tag = in.get();
    return switch (tag) {
      case NULL -> null;
      case TEXT -> readText(in);
      case CHARACTERS -> readCharacters(in);
      case LONG -> in.getLong();
      case DECIMAL -> readDecimal(in);
      case DOUBLE -> in.getDouble();
      case TRUE -> true;
      case FALSE -> false;
      case BYTES -> readBytes(in);
      case DATE -> LocalDate.ofEpochDay(in.getLong());
      case TIME -> LocalTime.ofNanoOfDay(in.getLong());
      case TIMESTAMP -> readTimestamp(in);
      case ZONED -> readTimestamp(in).atOffset(ZoneOffset.ofTotalSeconds(in.getInt()));
      case ARRAY -> readArray(in);
      case OBJECT -> readObject(in);
      default -> throw new IllegalStateException("Unknown tag " + tag);
    };
  }

  private static String readText(ByteBuffer in) {
    return new String(readBytes(in), StandardCharsets.UTF_8);
  }

  private static String readCharacters(ByteBuffer in) {
    char[] characters = new char[in.getInt()];
    for (int i = 0; i < characters.length; i++) {
      characters[i] = in.getChar();
    }
    return new String(characters);
  }

  private static BigDecimal readDecimal(ByteBuffer in) {
    int scale = in.getInt();
    return new BigDecimal(new BigInteger(readBytes(in)), scale);
  }

  private static byte[] readBytes(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }

  private static LocalDateTime readTimestamp(ByteBuffer in) {
    return LocalDateTime.of(
        LocalDate.ofEpochDay(in.getLong()), LocalTime.ofNanoOfDay(in.getLong()));
  }

  private static List<Object> readArray(ByteBuffer in) {
    List<Object> array = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      array.add(read(in));
    }
    return array;
  }

  private static Map<String, Object> readObject(ByteBuffer in) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int left = in.getInt(); left > 0; left--) {
      object.put((String) read(in), read(in));
    }
    return object;
  }
}
