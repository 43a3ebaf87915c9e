package dev.sluice.nodes.print;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.node.BlockingStep;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.option.FilePath;
import dev.sluice.api.option.Inline;
import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionFile;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.transaction.StoredSets.Kind;
import dev.sluice.formats.Table;
import org.jspecify.annotations.Nullable;

@NodeType(
    name = "data-mapping",
    help =
        "Reads a file as records, one for each letter, and keeps them as a data set. Sets"
            + " `msg.dataSetId`. See [Letters](print.md).")
record DataMapping(
    @Option("A YAML file with the options of `read`, and `groupBy`, `details` and `fields`.")
        OptionFile<Mapping> config,
    @Option("A file or a glob, by default `msg.file.path`.") @Nullable FilePath path,
    @Inline Retention retention)
    implements BlockingStep {

  @Override
  public Message apply(Message input, Scope scope) {
    Mapping mapping = config.read(input, scope);
    Table table = mapping.files().inspect(path, input, scope);
    try (Rows rows = scope.rows(mapping.files().rows(table, input, scope))) {
      Mapper mapper = new Mapper(mapping, rows.columns(), input, scope);
      return input.set(
          "dataSetId", retention.make(Kind.DATA, scope, folder -> mapper.map(rows, folder)));
    }
  }
}
