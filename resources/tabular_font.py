"""Usage: tabular_font.py SOURCE TARGET

Writes a copy of an Inter font whose digits all have one width. Qt 6.4 cannot switch that feature on by itself.
"""
import sys

from fontTools.ttLib import TTFont

font = TTFont(sys.argv[1], recalcTimestamp=False)
substitutions = font["GSUB"].table
feature = next(record.Feature for record in substitutions.FeatureList.FeatureRecord if record.FeatureTag == "tnum")
tabular = {}
for index in feature.LookupListIndex:
    for table in substitutions.LookupList.Lookup[index].SubTable:
        tabular.update(getattr(table, "ExtSubTable", table).mapping)
for table in font["cmap"].tables:
    for digit in map(ord, "0123456789"):
        table.cmap[digit] = tabular.get(table.cmap[digit], table.cmap[digit])
for record in font["name"].names:
    if record.nameID in (1, 3, 4, 6, 16):  # The names by which a system tells it from the original.
        record.string = str(record).replace("Inter", "InterTabular")
font.save(sys.argv[2])
