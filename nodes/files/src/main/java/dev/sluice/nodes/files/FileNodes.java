package dev.sluice.nodes.files;

import dev.sluice.api.node.NodeLibrary;
import dev.sluice.nodes.files.folder.FolderCapture;
import dev.sluice.nodes.files.nodered.FileIn;
import dev.sluice.nodes.files.nodered.FileOut;
import dev.sluice.nodes.files.nodered.FileWatch;
import java.util.List;

/** The nodes of this module. */
public final class FileNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(
        Read.class,
        Write.class,
        FileOperations.class,
        FolderCapture.class,
        FileOut.class,
        FileIn.class,
        FileWatch.class);
  }
}
