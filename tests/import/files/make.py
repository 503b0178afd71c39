"""Writes the synthetic binary files of this folder. Needs xlwt, pandas and pyreadstat."""
import datetime
import gzip
import os
import struct

import pandas
import pyreadstat
import xlwt
from xlwt.CompoundDoc import XlsDoc

os.chdir(os.path.dirname(os.path.abspath(__file__)))


def record(kind, layout="", *fields, tail=b""):
    body = struct.pack("<" + layout, *fields) + tail
    return struct.pack("<HH", kind, len(body)) + body


def save_records(name, version, shared, sheet_name, cells):
    def start(listed_at):
        return record(0x809, "HH", version, 5) + shared + record(0x85, "IH", listed_at, 0, tail=sheet_name) + record(0xA)

    XlsDoc().save(name, start(len(start(0))) + record(0x809, "HH", version, 0x10) + cells + record(0xA))


def formula(row, column, kind, value=0):
    return record(0x6, "HHHBBBBHH", row, column, 0, kind, 0, value, 0, 0, 0xFFFF, tail=bytes(8))


def style(code):
    return xlwt.easyxf(num_format_str=code)


# Merged cells, number formats, dates from 1904, and a larger sheet that is hidden.
book = xlwt.Workbook()
book.dates_1904 = True
sheet = book.add_sheet("Kunden")
sheet.write_merge(0, 0, 0, 4, "Kunden nach Gebiet")
for column, name in enumerate(["Gebiet", "Nummer", "Seit", "Gewicht", "Aktiv"]):
    sheet.write(1, column, name)
sheet.write_merge(2, 3, 0, 0, "Süd")
sheet.write_merge(4, 5, 0, 0, "東")
for i in range(4):
    sheet.write(2 + i, 1, 7 + i, style("00000"))
    sheet.write(2 + i, 2, datetime.date(2024, 2, 26 + i), style("DD.MM.YYYY"))
    sheet.write(2 + i, 3, [-3, 0.07, 1.5, 1234567.891][i], style('0.0" kg/day"'))
    sheet.write(2 + i, 4, i % 2 == 0)
old = book.add_sheet("Alt")
old.visibility = 2
for row in range(40):
    old.write(row, 0, row)
book.save("merged-and-hidden.xls")

book = xlwt.Workbook()
sheet = book.add_sheet("S")
for row in range(6):
    sheet.write(row, 0, row or "n")
    sheet.write(row, 1, xlwt.Formula(f"A{row + 1}*2") if row else "double")
book.save("uncalculated.xls")

# A shared text that turns wide in its continuation, one with runs and phonetics, and every kind of formula result.
strings = record(0xFC, "IIHB", 3, 3, 4, 0, tail=b"ab") + record(0x3C, "B", 1, tail="東京".encode("utf-16le"))
strings += record(0x3C, "HBHI", 4, 0x0C, 1, 2, tail=b"rich" + bytes(3)) + record(0x3C, tail=bytes(3) + b"\3\0\0end")
cells = b"".join(record(0xFD, "HHHI", 0, i, 0, i) for i in range(3))
cells += record(0xBD, "HHHIHIHIH", 2, 0, 0, 0xFFFFFFEE, 0, 1234 << 2 | 3, 0, 0x3FF80000, 2)
cells += formula(1, 0, 0) + record(0x4BC, tail=bytes(10)) + record(0x207, "HB", 4, 0, tail=b"Gold")
cells += formula(1, 1, 1, 1) + formula(1, 2, 2, 0x07)
cells += record(0x809, "HH", 0x600, 0x20) + record(0x203, "HHHd", 0, 0, 0, 99) + record(0xA)
cells += record(0x204, "HHHHB", 3, 0, 0, 5, 0, tail=b"after") + formula(3, 1, 3) + record(0x205, "HHHBB", 3, 2, 0, 0x17, 1)
save_records("records.xls", 0x600, strings, b"\1\0S", cells)

shared = record(0x42, "H", 1251) + record(0x41E, "HB", 164, 8, tail=b"dd.mm.yy") + record(0xE0, "HH", 0, 164)
cells = record(0x204, "HHHH", 0, 0, 0, 4, tail="Дата".encode("cp1251")) + record(0x203, "HHHd", 1, 0, 0, 45000)
save_records("excel-95.xls", 0x500, shared, b"\1S", cells)
save_records("password.xls", 0x600, record(0x2F, tail=bytes(6)), b"\1\0S", b"")

# The container of an xlsx with a password: the same, but for the name of its stream.
with open("password.xls", "rb") as file:
    container = bytearray(file.read())
place = container.index("Workbook".encode("utf-16le"))
name = "EncryptedPackage\0".encode("utf-16le")
container[place : place + 66] = name.ljust(64, b"\0") + struct.pack("<H", len(name))
with open("password.xlsx", "wb") as file:
    file.write(container)

answers = pandas.DataFrame({
    "id": [1.0, 2, 3, 4],
    "region": [1.0, 2, 9, 1],
    "liking": [1.0, 3, 5, -1],
    "trust": [1.0, 2, 3, 2],
    "income": [1200.5, 99998, None, 99999],
    "joined": [datetime.date(2024, 2, day) for day in range(26, 30)],
    "seen": [datetime.datetime(2025, 1, 2, 13, minute) for minute in range(30, 34)],
    "plan": ["a", "b", "x", "a"],
})
for name, packed in [("survey.sav", False), ("survey.zsav", True)]:
    pyreadstat.write_sav(
        answers, name, compress=packed, variable_format={"id": "N3"},
        column_labels={"region": "Où habitez-vous ?", "income": "Monthly income"},
        variable_value_labels={
            "region": {1: "Nord", 2: "Île", 3: "Sud", 9: "Refus"},
            "liking": {1: "Not at all", 5: "Very much"},
            "trust": {1: "None", 2: "2", 3: "Full"},
            "income": {99999: "Refused"},
            "plan": {"a": "Basic", "b": "Plus"},
        },
        missing_ranges={"region": [9], "liking": [-1, -2], "income": [{"lo": 99990, "hi": 99999}], "plan": ["x"]})

with open("two-members.csv.gz", "wb") as file:
    file.write(gzip.compress(b"id;n\na;1\n", mtime=0) + gzip.compress(b"b;2\n", mtime=0))
with open("survey.sav", "rb") as plain, open("survey.sav.gz", "wb") as file:
    file.write(gzip.compress(plain.read(), mtime=0))
