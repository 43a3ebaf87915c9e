package dev.sluice.nodes.print.pdf;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The tree of a file's pages, in two levels, so that a reader finds any page quickly. */
final class PageTree {
  private static final int PAGES_PER_BRANCH = 256;

  private final ObjectWriter out;
  private final int root;
  private final List<Integer> branches = new ArrayList<>();
  private final List<Integer> leaves = new ArrayList<>();
  private long pages;

  PageTree(ObjectWriter out) {
    this.out = out;
    root = out.reserve(1);
  }

  /** Adds a page with these further entries. */
  void add(CharSequence entries) throws IOException {
    if (leaves.isEmpty()) {
      branches.add(out.reserve(1));
    }
    leaves.add(out.add("<</Type/Page/Parent " + Syntax.reference(branch()) + entries + ">>"));
    pages++;
    if (leaves.size() == PAGES_PER_BRANCH) {
      endBranch();
    }
  }

  /** Returns the root's number. */
  int finish() throws IOException {
    if (!leaves.isEmpty()) {
      endBranch();
    }
    out.write(root, node("", branches, pages));
    return root;
  }

  private int branch() {
    return branches.get(branches.size() - 1);
  }

  private void endBranch() throws IOException {
    out.write(branch(), node("/Parent " + Syntax.reference(root), leaves, leaves.size()));
    leaves.clear();
  }

  private static String node(String parent, List<Integer> children, long count) {
    String kids = children.stream().map(Syntax::reference).collect(Collectors.joining("\n"));
    return "<</Type/Pages" + parent + "/Count " + count + "/Kids[" + kids + "]>>";
  }
}
