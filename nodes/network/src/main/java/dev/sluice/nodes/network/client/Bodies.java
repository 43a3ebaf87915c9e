package dev.sluice.nodes.network.client;

import dev.sluice.api.http.Header;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.JsJson;
import dev.sluice.nodes.network.http.HeaderList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import org.eclipse.jetty.client.MultiPartRequestContent;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.MimeTypes;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/** Makes the body of a call from a payload. */
final class Bodies {
  private static final String TYPE = "Content-Type";
  private static final int BOUNDARY_LENGTH = 24;

  private Bodies() {}

  /** Also sets the content type that the payload implies. */
  static byte[] of(@Nullable Object payload, HeaderList headers) {
    String type = Values.text(headers.get(TYPE)).toLowerCase(Locale.ROOT);
    if (payload instanceof Map<?, ?> fields && type.equals("multipart/form-data")) {
      return multipart(Values.object(fields), headers);
    }
    if (payload instanceof String || payload instanceof byte[] || payload instanceof Number) {
      return bytesOf(payload);
    }
    if (payload instanceof Map<?, ?> fields
        && type.startsWith("application/x-www-form-urlencoded")) {
      return bytesOf(Urls.query(Values.object(fields)));
    }
    if (type.isEmpty()) {
      headers.put(TYPE, "application/json");
    }
    return bytesOf(JsJson.stringify(payload));
  }

  private static byte[] bytesOf(@Nullable Object value) {
    return value instanceof byte[] bytes
        ? bytes
        : JavaScript.toTextOrJson(value).getBytes(StandardCharsets.UTF_8);
  }

  /** Made whole, as many services refuse an upload that does not say its length. */
  private static byte[] multipart(Map<String, Object> fields, HeaderList headers) {
    String boundary = MultiPart.generateBoundary("Sluice", BOUNDARY_LENGTH);
    headers.put(TYPE, "multipart/form-data; boundary=" + boundary);
    MultiPartRequestContent content = new MultiPartRequestContent(boundary);
    fields.forEach(
        (name, field) -> {
          if (field instanceof Map<?, ?> upload && upload.containsKey("value")) {
            content.addPart(part(name, upload.get("value"), upload.get("options")));
          } else if (!JavaScript.isNullish(field)) {
            content.addPart(part(name, field, null));
          }
        });
    content.close();
    try {
      return BufferUtil.toArray(Content.Source.asByteBuffer(content));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The options are a file name, or an object with {@code filename} and {@code contentType}. */
  private static MultiPart.Part part(
      String name, @Nullable Object value, @Nullable Object options) {
    Map<?, ?> given =
        options instanceof Map<?, ?> object
            ? object
            : Collections.singletonMap("filename", options);
    String fileName = given.get("filename") instanceof String text ? text : null;
    String type = given.get("contentType") instanceof String text ? text : null;
    if (type == null && fileName != null) {
      type = MimeTypes.DEFAULTS.getMimeByExtension(fileName);
    }
    HttpFields.Mutable headers = HttpFields.build();
    if (type != null || value instanceof byte[]) {
      headers.put(
          HttpHeader.CONTENT_TYPE,
          new Header(TYPE, type == null ? "application/octet-stream" : type).value());
    }
    return new MultiPart.ByteBufferPart(name, fileName, headers, ByteBuffer.wrap(bytesOf(value)));
  }
}
