package dev.sluice.nodes.print.pdf;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSBoolean;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSFloat;
import org.apache.pdfbox.cos.COSInteger;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObject;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.cos.COSString;
import org.apache.pdfbox.pdfwriter.COSWriter;
import org.jspecify.annotations.Nullable;

/**
 * A PDFBox object and all that it refers to, spelled once and then copied to any number of files.
 */
public final class ObjectGraph {
  private final List<Spelled> objects = new ArrayList<>();
  private long size;

  /** The text of a dictionary's entries, cut where it refers to another of the objects. */
  private static final class Spelled {
    final List<StringBuilder> texts = new ArrayList<>(List.of(new StringBuilder()));
    final List<Integer> references = new ArrayList<>();
    byte @Nullable [] stream;

    StringBuilder text() {
      return texts.get(texts.size() - 1);
    }
  }

  ObjectGraph(COSDictionary root) throws IOException {
    List<COSDictionary> found = new ArrayList<>(List.of(root));
    IdentityHashMap<COSDictionary, Integer> indexes = new IdentityHashMap<>();
    indexes.put(root, 0);
    Function<COSDictionary, Integer> indexer =
        dictionary ->
            indexes.computeIfAbsent(
                dictionary,
                unseen -> {
                  found.add(unseen);
                  return found.size() - 1;
                });
    for (int i = 0; i < found.size(); i++) {
      objects.add(spell(found.get(i), indexer));
    }
  }

  /** About how many bytes it holds. */
  long size() {
    return size;
  }

  private Spelled spell(COSDictionary dictionary, Function<COSDictionary, Integer> indexer)
      throws IOException {
    Spelled object = new Spelled();
    for (Map.Entry<COSName, COSBase> entry : dictionary.entrySet()) {
      if (!(dictionary instanceof COSStream && entry.getKey().equals(COSName.LENGTH))) {
        spell(entry.getKey(), object, indexer);
        spell(entry.getValue(), object, indexer);
      }
    }
    if (dictionary instanceof COSStream stream) {
      try (InputStream in = stream.createRawInputStream()) {
        object.stream = in.readAllBytes();
        size += object.stream.length;
      }
    }
    size += 1024;
    return object;
  }

  private static void spell(
      @Nullable COSBase value, Spelled into, Function<COSDictionary, Integer> indexer)
      throws IOException {
    if (value instanceof COSObject indirect) {
      spell(indirect.getObject(), into, indexer);
    } else if (value instanceof COSDictionary dictionary) {
      into.references.add(indexer.apply(dictionary));
      into.texts.add(new StringBuilder(" "));
    } else if (value instanceof COSArray array) {
      into.text().append('[');
      for (COSBase element : array) {
        spell(element, into, indexer);
      }
      into.text().append(']');
    } else {
      into.text().append(scalar(value)).append(' ');
    }
  }

  private static String scalar(@Nullable COSBase value) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    if (value instanceof COSName name) {
      name.writePDF(text);
    } else if (value instanceof COSInteger number) {
      number.writePDF(text);
    } else if (value instanceof COSFloat number) {
      number.writePDF(text);
    } else if (value instanceof COSBoolean truth) {
      truth.writePDF(text);
    } else if (value instanceof COSString string) {
      COSWriter.writeString(string, text);
    } else {
      return "null";
    }
    return text.toString(StandardCharsets.ISO_8859_1);
  }

  /** Returns the number of the root in that file. */
  int writeTo(ObjectWriter out) throws IOException {
    int first = out.reserve(objects.size());
    for (int i = 0; i < objects.size(); i++) {
      Spelled object = objects.get(i);
      StringBuilder entries = new StringBuilder(object.texts.get(0));
      for (int cut = 0; cut < object.references.size(); cut++) {
        entries
            .append(Syntax.reference(first + object.references.get(cut)))
            .append(object.texts.get(cut + 1));
      }
      if (object.stream == null) {
        out.write(first + i, "<<" + entries + ">>");
      } else {
        out.writeStream(first + i, entries, object.stream);
      }
    }
    return first;
  }
}
