#pragma once

#include "core/base/settings.h"

namespace tessera {

inline const Param kImportSheet{.key = "import.sheet",
                                .label = "Sheet or table",
                                .help = "The sheet of a workbook, the file in a zip, or the table of a database.",
                                .unsetLabel = "The largest table"};
/// The column that tells stacked sheets apart.
inline constexpr std::string_view kSheetColumn = "sheet";

inline const Param kImportStack{.key = "import.stack",
                                .label = "Stack sheets with the same columns",
                                .help = "Reads them as one table, with a column for the sheet's name.",
                                .kind = ParamKind::Flag};
inline const Param kImportBlankFormulas{
    .key = "import.blank_formulas",
    .label = "Read formulas without results as missing",
    .help = "For a workbook that a program wrote and no spreadsheet has calculated.",
    .kind = ParamKind::Flag,
    .expert = true};
inline const Param kImportSample{.key = "import.sample",
                                 .label = "Rows to draw",
                                 .help = "Has the database draw a sample of a table that is too large to read.",
                                 .kind = ParamKind::Integer,
                                 .fallback = "0",
                                 .unsetLabel = "All"};
inline const Param kImportEncoding{
    .key = "import.encoding",
    .label = "Text encoding",
    .help = "Change it if accented letters look wrong: UTF-8, windows-1252, GB18030, Shift_JIS.",
    .unsetLabel = "Automatic"};
inline const Param kImportSeparator{.key = "import.separator",
                                    .label = "Separator",
                                    .help = "What stands between the columns of a text file.",
                                    .kind = ParamKind::Choice,
                                    .fallback = "auto",
                                    .choices = {{"auto", "Automatic"},
                                                {"comma", "Comma"},
                                                {"semicolon", "Semicolon"},
                                                {"tab", "Tab"},
                                                {"bar", "Vertical bar"},
                                                {"aligned", "Two or more spaces"},
                                                {"space", "Spaces"},
                                                {"none", "None: one column"}}};
inline const Param kImportFirstLine{.key = "import.first_line",
                                    .label = "Table starts on line",
                                    .help = "Lines above it, such as a title, are skipped.",
                                    .kind = ParamKind::Integer,
                                    .fallback = "0",
                                    .max = 1000,
                                    .unsetLabel = "Automatic"};
inline const Param kImportHeader{.key = "import.header",
                                 .label = "Column names",
                                 .help = "Whether the table's first row names its columns.",
                                 .kind = ParamKind::Choice,
                                 .fallback = "auto",
                                 .choices = {{"auto", "Automatic"}, {"yes", "In the first row"}, {"no", "None"}}};
inline const Param kImportKeepFooter{.key = "import.keep_footer",
                                     .label = "Keep totals and notes at the end",
                                     .help = "Reads a closing totals row or footnote as data.",
                                     .kind = ParamKind::Flag};
inline const Param kImportSkipBroken{.key = "import.skip_broken_rows",
                                     .label = "Skip rows with too many cells",
                                     .help = "Such rows have slipped out of their columns. They are counted.",
                                     .kind = ParamKind::Flag};
/// The first five choices are in the order of CellFormat.
inline const Param kImportTypes{.key = "import.types",
                                .label = "Column types",
                                .help = "How to read a column, where Tessera's own reading is not the right one.",
                                .kind = ParamKind::Map,
                                .choices = {{"text", "Text"},
                                            {"decimal-point", "Number (1,234.5)"},
                                            {"decimal-comma", "Number (1.234,5)"},
                                            {"day-first", "Date (day first)"},
                                            {"month-first", "Date (month first)"},
                                            {"number", "Number"},
                                            {"date", "Date"}}};

inline Params importParams() {
    return {&kImportSheet,      &kImportStack,         &kImportSample, &kImportEncoding,
            &kImportSeparator,  &kImportFirstLine,     &kImportHeader, &kImportKeepFooter,
            &kImportSkipBroken, &kImportBlankFormulas, &kImportTypes};
}

}  // namespace tessera
