package dev.sluice.jdbc;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.ColumnType.Kind;
import dev.sluice.api.value.Converter;
import dev.sluice.api.value.Times;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.Locale;
import java.util.Objects;
import org.mariadb.jdbc.client.ColumnDecoder;
import org.mariadb.jdbc.client.Context;
import org.mariadb.jdbc.client.DataType;
import org.mariadb.jdbc.client.ReadableByteBuf;
import org.mariadb.jdbc.client.socket.Writer;
import org.mariadb.jdbc.client.util.MutableInt;
import org.mariadb.jdbc.plugin.Codec;

/**
 * A plug-in for MariaDB's driver that reads dates and times as the server sent them. The driver's
 * own code turns a zero date into null, and moves a time that the machine's zone skips.
 */
public final class MariaDbTimeCodec implements Codec<MariaDbTimeCodec.Exact> {
  // The binary protocol leaves out trailing fields that are zero.
  private static final int DATE_BYTES = 4;
  private static final int DATETIME_BYTES = 7;
  private static final int TIME_BYTES = 8;

  /** What to ask {@code getObject} for: a value of {@code java.time}, or else the server's text. */
  public record Exact(Object value) {}

  @Override
  public String className() {
    return Exact.class.getName();
  }

  @Override
  public boolean canDecode(ColumnDecoder column, Class<?> type) {
    return type == Exact.class;
  }

  @Override
  public Exact decodeText(
      ReadableByteBuf bytes,
      MutableInt length,
      ColumnDecoder column,
      Calendar zone,
      Context context) {
    Converter converter = Converter.to(ColumnType.of(kind(column.getType())));
    return new Exact(
        Objects.requireNonNull(Mapping.convertOrKeep(converter, bytes.readAscii(length.get()))));
  }

  @Override
  public Exact decodeBinary(
      ReadableByteBuf bytes,
      MutableInt length,
      ColumnDecoder column,
      Calendar zone,
      Context context) {
    Kind kind = kind(column.getType());
    return new Exact(
        kind == Kind.TIME ? time(bytes, length.get()) : dateOrTimestamp(bytes, length.get(), kind));
  }

  private static Kind kind(DataType type) {
    if (type == DataType.TIME) {
      return Kind.TIME;
    }
    return type == DataType.DATE || type == DataType.NEWDATE ? Kind.DATE : Kind.TIMESTAMP;
  }

  private static Object dateOrTimestamp(ReadableByteBuf bytes, int length, Kind kind) {
    int year = length > 0 ? bytes.readUnsignedShort() : 0;
    int month = length > 0 ? bytes.readByte() : 0;
    int day = length > 0 ? bytes.readByte() : 0;
    LocalTime time =
        length > DATE_BYTES ? clock(bytes, length > DATETIME_BYTES) : LocalTime.MIDNIGHT;
    try {
      LocalDate date = LocalDate.of(year, month, day);
      return kind == Kind.DATE ? date : date.atTime(time);
    } catch (DateTimeException noSuchDay) {
      String date = String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day);
      return kind == Kind.DATE ? date : date + " " + Times.text(time, ' ');
    }
  }

  private static Object time(ReadableByteBuf bytes, int length) {
    if (length == 0) {
      return LocalTime.MIDNIGHT;
    }
    boolean negative = bytes.readByte() != 0;
    int days = bytes.readInt();
    LocalTime time = clock(bytes, length > TIME_BYTES);
    if (!negative && days == 0) {
      return time;
    }
    String hours = String.format(Locale.ROOT, "%02d", days * 24 + time.getHour());
    return (negative ? "-" : "") + hours + Times.text(time, ' ').substring(2);
  }

  private static LocalTime clock(ReadableByteBuf bytes, boolean hasMicros) {
    int hour = bytes.readByte();
    int minute = bytes.readByte();
    int second = bytes.readByte();
    return LocalTime.of(hour, minute, second, hasMicros ? bytes.readInt() * 1000 : 0);
  }

  @Override
  public boolean canEncode(Object value) {
    return false;
  }

  @Override
  public void encodeText(Writer out, Context context, Exact value, Calendar zone, Long length) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void encodeBinary(Writer out, Context context, Exact value, Calendar zone, Long length) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int getApproximateTextProtocolLength(Exact value, Long length) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int getBinaryEncodeType() {
    throw new UnsupportedOperationException();
  }
}
