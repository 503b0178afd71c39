"""Usage: tabular_font.py SOURCE TARGET

Writes a copy of an Inter font whose digits all have one width. Qt 6.4 cannot switch that feature on by itself.
The copy has TrueType outlines, since on Windows Qt embeds no others in a PDF, and draws their text as shapes.
"""
import sys

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont


def use_tabular_digits(font):
    substitutions = font["GSUB"].table
    feature = next(record.Feature for record in substitutions.FeatureList.FeatureRecord if record.FeatureTag == "tnum")
    tabular = {}
    for index in feature.LookupListIndex:
        for table in substitutions.LookupList.Lookup[index].SubTable:
            tabular.update(getattr(table, "ExtSubTable", table).mapping)
    for table in font["cmap"].tables:
        for digit in map(ord, "0123456789"):
            table.cmap[digit] = tabular.get(table.cmap[digit], table.cmap[digit])


def use_truetype_outlines(font):
    glyphs = {}
    for name, outline in font.getGlyphSet().items():
        pen = TTGlyphPen(None)
        outline.draw(Cu2QuPen(pen, max_err=font["head"].unitsPerEm / 1000, reverse_direction=True))
        glyphs[name] = pen.glyph()
    del font["CFF "]
    font.sfntVersion = "\0\1\0\0"
    builder = FontBuilder(font=font)
    builder.isTTF = True
    builder.setupGlyf(glyphs)
    builder.setupMaxp()
    builder.setupHorizontalMetrics(
        {name: (font["hmtx"][name][0], getattr(glyph, "xMin", 0)) for name, glyph in glyphs.items()})


font = TTFont(sys.argv[1], recalcTimestamp=False)
use_tabular_digits(font)
use_truetype_outlines(font)
for record in font["name"].names:
    if record.nameID in (1, 3, 4, 6, 16):  # The names by which a system tells it from the original.
        record.string = str(record).replace("Inter", "InterTabular")
font.save(sys.argv[2])
