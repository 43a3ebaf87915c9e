package dev.sluice.server.body;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.io.Content;
import org.jspecify.annotations.Nullable;

/** Takes a multipart form apart into fields and uploaded files. */
final class MultipartForm extends MultiPart.AbstractPartsListener {
  private static final int MAX_PARTS = 100_000;

  private final Form fields = new Form();
  private final List<Object> files = new ArrayList<>();
  private final ByteArrayOutputStream content = new ByteArrayOutputStream();
  private boolean complete;
  private @Nullable Refusal refusal;

  private MultipartForm() {}

  static Body parse(byte[] bytes, String contentType) {
    String boundary = MultiPart.extractBoundary(contentType);
    if (boundary == null) {
      throw Refusal.invalid("The Content-Type of a multipart form must name its boundary.");
    }
    MultipartForm form = new MultipartForm();
    MultiPart.Parser parser = new MultiPart.Parser(boundary, form);
    parser.setMaxParts(MAX_PARTS);
    parser.parse(Content.Chunk.from(ByteBuffer.wrap(bytes), true));
    if (form.refusal != null) {
      throw form.refusal;
    }
    if (!form.complete) {
      throw Refusal.invalid(
          "The multipart form is cut off or malformed, or has more than " + MAX_PARTS + " parts.");
    }
    return new Body(form.fields.toObject(), form.files);
  }

  @Override
  public void onPartContent(Content.Chunk chunk) {
    byte[] bytes = new byte[chunk.remaining()];
    chunk.getByteBuffer().slice().get(bytes);
    content.writeBytes(bytes);
  }

  @Override
  public void onPart(@Nullable String name, @Nullable String fileName, HttpFields headers) {
    try {
      if (name != null && fileName == null) {
        fields.add(name, content.toString(StandardCharsets.UTF_8));
      } else if (name != null && fileName != null && (!fileName.isEmpty() || content.size() > 0)) {
        files.add(file(name, fileName, headers));
      }
    } catch (Refusal e) {
      // The parser would swallow it.
      refusal = e;
    }
    content.reset();
  }

  private Map<String, Object> file(String name, String fileName, HttpFields headers) {
    String type = Objects.requireNonNullElse(headers.get(HttpHeader.CONTENT_TYPE), "text/plain");
    int folderEnd = Math.max(fileName.lastIndexOf('/'), fileName.lastIndexOf('\\'));
    String baseName = fileName.substring(folderEnd + 1);
    Map<String, Object> file = new LinkedHashMap<>();
    file.put("fieldname", name);
    file.put("originalname", baseName.equals("..") || baseName.equals(".") ? "" : baseName);
    file.put(
        "encoding", Objects.requireNonNullElse(headers.get("Content-Transfer-Encoding"), "7bit"));
    file.put("mimetype", type.split(";", 2)[0].strip().toLowerCase(Locale.ROOT));
    file.put("buffer", content.toByteArray());
    file.put("size", (long) content.size());
    return file;
  }

  @Override
  public void onComplete() {
    complete = true;
  }
}
