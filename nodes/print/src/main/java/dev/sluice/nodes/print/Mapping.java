package dev.sluice.nodes.print;

import dev.sluice.api.option.Expression;
import dev.sluice.api.option.Inline;
import dev.sluice.api.option.Option;
import dev.sluice.formats.FileTable;
import java.util.List;
import java.util.Map;

/** The file that says how rows become records. */
record Mapping(
    @Inline FileTable files,
    @Option(value = "Rows that agree in these columns form one record.", orElse = "[]")
        List<String> groupBy,
    @Option(
            value =
                "Lists with an entry for each row of the record: a name, and the entry's columns.",
            orElse = "{}")
        Map<String, List<String>> details,
    @Option(
            value = "Further fields: a name, and an expression in which `item` is the record.",
            orElse = "{}")
        Map<String, Expression> fields) {}
