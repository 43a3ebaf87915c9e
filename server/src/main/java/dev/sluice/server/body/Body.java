package dev.sluice.server.body;

import dev.sluice.api.FlowException;
import dev.sluice.api.http.Route;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.MimeTypes;
import org.jspecify.annotations.Nullable;

/**
 * What a request carries.
 *
 * @param files those of a multipart form, if it was taken apart
 */
public record Body(@Nullable Object value, @Nullable List<Object> files) {
  private static final Set<String> BINARY =
      Set.of("application/octet-stream", "application/cbor", "application/x-protobuf");

  /**
   * Reads bytes by their content type.
   *
   * @param limit how many bytes they may be once unpacked
   * @throws Refusal if they are not what their headers say
   */
  public static Body parse(byte[] bytes, HttpFields headers, Route.Parsing parsing, int limit) {
    if (parsing == Route.Parsing.NONE) {
      return new Body(bytes, null);
    }
    String contentType = Objects.requireNonNullElse(headers.get(HttpHeader.CONTENT_TYPE), "");
    int options = contentType.indexOf(';');
    String type =
        (options < 0 ? contentType : contentType.substring(0, options))
            .strip()
            .toLowerCase(Locale.ROOT);
    if (parsing == Route.Parsing.WITH_UPLOADS && type.equals("multipart/form-data")) {
      return MultipartForm.parse(unpack(bytes, headers, limit), contentType);
    }
    if (!mayBeText(type)) {
      return new Body(bytes, null);
    }
    byte[] plain = unpack(bytes, headers, limit);
    Charset charset = options < 0 ? StandardCharsets.UTF_8 : charsetOf(contentType);
    boolean announced =
        headers.contains(HttpHeader.CONTENT_LENGTH)
            || headers.contains(HttpHeader.TRANSFER_ENCODING);
    Object value =
        switch (announced ? type : "") {
          case "application/json" -> json(plain, charset);
          case "application/x-www-form-urlencoded" ->
              Form.parse(new String(plain, charset), charset);
          default -> textOrBytes(plain, charset);
        };
    return new Body(value, null);
  }

  /** Whether reading it may take so long that other requests should not wait for it. */
  public static boolean isHeavy(byte[] bytes, HttpFields headers) {
    return bytes.length > 16 * 1024 || headers.contains(HttpHeader.CONTENT_ENCODING);
  }

  private static boolean mayBeText(String type) {
    if (type.startsWith("application/")) {
      return !BINARY.contains(type);
    }
    return type.isEmpty()
        || type.startsWith("text/")
        || type.endsWith("+xml")
        || type.endsWith("/xml");
  }

  private static Charset charsetOf(String contentType) {
    String name = MimeTypes.getCharsetFromContentType(contentType);
    try {
      return name == null ? StandardCharsets.UTF_8 : Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new Refusal(
          415, "unsupported", "The charset " + Values.describe(name) + " is unknown. Send UTF-8.");
    }
  }

  private static byte[] unpack(byte[] bytes, HttpFields headers, int limit) {
    String encoding = headers.get(HttpHeader.CONTENT_ENCODING);
    if (encoding == null || bytes.length == 0 || encoding.equalsIgnoreCase("identity")) {
      return bytes;
    }
    try (InputStream unpacked = unpacking(encoding, new ByteArrayInputStream(bytes))) {
      byte[] plain = unpacked.readNBytes(limit);
      if (unpacked.read() >= 0) {
        throw Refusal.tooLarge(limit);
      }
      return plain;
    } catch (IOException e) {
      throw Refusal.invalid("The body is not valid " + encoding + ".");
    }
  }

  private static InputStream unpacking(String encoding, InputStream packed) throws IOException {
    return switch (encoding.toLowerCase(Locale.ROOT)) {
      case "gzip" -> new GZIPInputStream(packed);
      case "deflate" -> new InflaterInputStream(packed);
      default ->
          throw new Refusal(
              415,
              "unsupported",
              "The encoding "
                  + Values.describe(encoding)
                  + " is unknown. Send gzip, deflate or none.");
    };
  }

  private static Object json(byte[] bytes, Charset charset) {
    if (bytes.length == 0) {
      return new LinkedHashMap<String, Object>();
    }
    Object value;
    try {
      value =
          Json.parse(
              charset.equals(StandardCharsets.UTF_8)
                  ? bytes
                  : new String(bytes, charset).getBytes(StandardCharsets.UTF_8));
    } catch (FlowException e) {
      throw Refusal.invalid(e.getMessage());
    }
    if (value instanceof Map || value instanceof List) {
      return value;
    }
    throw Refusal.invalid("A JSON body must be an object or an array.");
  }

  /** A PDF or a ZIP file would not survive being read as text. */
  private static Object textOrBytes(byte[] bytes, Charset charset) {
    String text = new String(bytes, charset);
    boolean damaged = text.indexOf('\uFFFD') >= 0 && !Arrays.equals(text.getBytes(charset), bytes);
    return damaged ? bytes : text;
  }
}
