package dev.sluice.nodes.files;

import dev.sluice.api.node.NodeLibrary;
import dev.sluice.nodes.files.folder.FolderCapture;
import java.util.List;

/** The nodes of this module. */
public final class FileNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(Read.class, Write.class, FileOperations.class, FolderCapture.class);
  }
}
