package dev.sluice.nodes.print.pdf;

import java.util.Map;

/**
 * What a page shows of one font.
 *
 * @param characters those that have their usual glyph
 * @param shaped the glyphs that were chosen by their neighbours, each with the text that it stands
 *     for, if any
 */
public record Lettering(String characters, Map<Integer, String> shaped) {}
