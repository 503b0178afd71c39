#include "core/import/spss.h"

#include <readstat.h>

#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/base/limits.h"
#include "core/import/import_params.h"
#include "core/import/number_styles.h"
#include "core/import/workbook.h"

namespace tessera {
namespace {

/// SPSS counts seconds from 1582-10-14. This is that day, counted from 1970.
constexpr double kSpssDayZero = -141'428;
constexpr double kSpssSecondsPerDay = 86'400;
/// Memory is checked once in so many values.
constexpr Index kSpssValuesPerCheck = 1 << 20;

std::string textOrEmpty(const char* text) { return text ? std::string(trimmed(text)) : std::string(); }

bool isSpssText(readstat_value_t value) { return readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING; }

std::string spssCode(readstat_value_t value) {
    return isSpssText(value) ? textOrEmpty(readstat_string_value(value))
                             : spreadsheetNumber(readstat_double_value(value));
}

/// What the codes that occur are labelled with.
enum class SpssLabelling : std::uint8_t { Partial, Numbers, Words };

struct SpssVariable {
    std::string name;
    std::string label;
    std::string labelSet;
    bool isText = false;
    bool isDate = false;
    /// For the format N, which shows an id as 00042.
    int paddedDigits = 0;
    /// Empty where missing.
    Names cells;
    std::set<double> missingCodes;

    void setFormat(const QString& format) {
        static const QRegularExpression kDate("^([AEJS]?DATE|YMDHMS|MOYR|QYR|WKYR)");
        static const QRegularExpression kPadded(R"(^N(\d\d?)(\.0)?$)");
        isDate = format.contains(kDate);
        paddedDigits = kPadded.match(format).captured(1).toInt();
    }

    std::string spelt(readstat_value_t value) const {
        if (isSpssText(value)) return spssCode(value);
        if (isDate) return isoDate(readstat_double_value(value) / kSpssSecondsPerDay + kSpssDayZero);
        return fmt::format("{:0>{}}", spssCode(value), paddedDigits);
    }

    /// A scale that names only its ends is not labelled in full, even where the steps between bear their numbers.
    SpssLabelling labelling(const NameMap& labels) const {
        std::set<std::string_view> codes(cells.begin(), cells.end());
        codes.erase("");
        std::set<std::string_view> used;
        for (const std::string_view code : codes) {
            const auto found = labels.find(std::string(code));
            if (found == labels.end() || found->second.empty() || found->second == code ||
                !used.insert(found->second).second)
                return SpssLabelling::Partial;
        }
        const bool numbers =
            std::ranges::all_of(used, [](std::string_view text) { return plainNumber(text).has_value(); });
        return numbers ? SpssLabelling::Numbers : SpssLabelling::Words;
    }

    /// Puts labels in place of the codes where they are complete, and tells whether the cells are then words. A study
    /// has the say, since a later file may by chance hold only the labelled codes, or one more.
    bool applyLabels(const NameMap& labels, const ImportOptions& options) {
        SpssLabelling kind = labelling(labels);
        if (const auto studied = options.studied.find(lowerCase(name)); studied != options.studied.end() && !isText) {
            if (studied->second.cells == CellFormat::Text)
                kind = SpssLabelling::Words;
            else if (kind == SpssLabelling::Words)
                kind = SpssLabelling::Partial;
        }
        if (kind == SpssLabelling::Partial) return false;
        for (std::string& cell : cells) {
            if (const auto found = labels.find(cell); !cell.empty() && found != labels.end()) cell = found->second;
        }
        return kind == SpssLabelling::Words;
    }
};

class SpssReader {
public:
    explicit SpssReader(const RunContext& context) : context_(context) {}

    void read(const std::string& path, const std::string& encoding) {
        const std::unique_ptr<readstat_parser_t, void (*)(readstat_parser_t*)> parser(readstat_parser_init(),
                                                                                      readstat_parser_free);
        if (!encoding.empty()) readstat_set_file_character_encoding(parser.get(), encoding.c_str());
        readstat_set_variable_handler(parser.get(),
                                      [](int, readstat_variable_t* variable, const char* set, void* self) {
                                          return guarded(self, &SpssReader::addVariable, variable, set);
                                      });
        readstat_set_value_handler(parser.get(),
                                   [](int, readstat_variable_t* variable, readstat_value_t value, void* self) {
                                       return guarded(self, &SpssReader::addValue, variable, value);
                                   });
        readstat_set_value_label_handler(parser.get(),
                                         [](const char* set, readstat_value_t value, const char* label, void* self) {
                                             return guarded(self, &SpssReader::addValueLabel, set, value, label);
                                         });
        const readstat_error_t status = readstat_parse_sav(parser.get(), path.c_str(), this);
        if (failure_) std::rethrow_exception(failure_);
        if (status == READSTAT_ERROR_CONVERT_BAD_STRING || status == READSTAT_ERROR_UNSUPPORTED_CHARSET) {
            throw InputError(phrase("The texts of the SPSS file cannot be read in the encoding given for them."),
                             "unknown-encoding", {{phrase("Choose the encoding"), kImportEncoding.key, ""}});
        }
        if (status != READSTAT_OK || variables.empty()) {
            throw InputError(phrase("The SPSS file is damaged ({}). Save it again.", readstat_error_message(status)),
                             "damaged-spss");
        }
    }

    std::vector<SpssVariable> variables;
    std::map<std::string, NameMap> labelSets;

private:
    /// An exception must not pass through the library's C.
    static int guarded(void* self, auto step, auto... arguments) {
        auto* reader = static_cast<SpssReader*>(self);
        try {
            (reader->*step)(arguments...);
            return READSTAT_HANDLER_OK;
        } catch (...) {
            reader->failure_ = std::current_exception();
            return READSTAT_HANDLER_ABORT;
        }
    }

    void addVariable(readstat_variable_t* variable, const char* labelSet) {
        variables.push_back({.name = textOrEmpty(readstat_variable_get_name(variable)),
                             .label = textOrEmpty(readstat_variable_get_label(variable)),
                             .labelSet = textOrEmpty(labelSet),
                             .isText = readstat_variable_get_type_class(variable) == READSTAT_TYPE_CLASS_STRING});
        variables.back().setFormat(readstat_variable_get_format(variable));
    }

    void addValue(readstat_variable_t* variable, readstat_value_t value) {
        context_.checkStop();
        SpssVariable& into = variables.at(readstat_variable_get_index(variable));
        const bool missing = readstat_value_is_missing(value, variable) != 0;
        if (missing && !isSpssText(value) && std::isfinite(readstat_double_value(value)))
            into.missingCodes.insert(readstat_double_value(value));
        bytes_ += toReal(sizeof(std::string) + into.cells.emplace_back(missing ? "" : into.spelt(value)).size());
        if (++values_ % kSpssValuesPerCheck == 0) limits::requireMemory(bytes_, phrase("Reading the file"));
    }

    void addValueLabel(const char* labelSet, readstat_value_t value, const char* label) {
        labelSets[textOrEmpty(labelSet)][spssCode(value)] = textOrEmpty(label);
    }

    const RunContext& context_;
    std::exception_ptr failure_;
    Index values_ = 0;
    double bytes_ = 0;
};

Cells cellsOfVariables(const std::vector<SpssVariable>& variables, const RunContext& context) {
    double bytes = 0;
    for (const SpssVariable& variable : variables) {
        for (const std::string& cell : variable.cells) bytes += toReal(cell.size() + 1);
    }
    requireRoomForCells(bytes);
    Cells cells;
    for (const SpssVariable& variable : variables) cells.add(variable.name);
    cells.endRow(0);
    for (int row = 0; row < countOf(variables.back().cells); ++row) {
        context.checkStop();
        for (const SpssVariable& variable : variables) cells.add(variable.cells.at(row));
        cells.endRow(row + 1);
    }
    return cells;
}

}  // namespace

std::unique_ptr<Source> openSpss(const std::string& path, const Settings& settings, const ImportOptions& options,
                                 const RunContext& context) {
    SpssReader reader(context);
    reader.read(path, settings.text(kImportEncoding));
    Names inWords;
    for (SpssVariable& variable : reader.variables) {
        const auto labels = reader.labelSets.find(variable.labelSet);
        if (labels != reader.labelSets.end() && variable.applyLabels(labels->second, options))
            inWords.push_back(variable.name);
    }
    auto source = std::make_unique<CellsSource>(cellsOfVariables(reader.variables, context));
    // The file holds the table and nothing else, so there is no layout to guess.
    source->resolved =
        Settings(settings).set(kImportFirstLine, 1.0).parse(kImportHeader, "yes").set(kImportKeepFooter, true);
    for (const std::string& name : inWords) source->keepAsText(name);
    for (const SpssVariable& variable : reader.variables) {
        source->labels.push_back(variable.label);
        source->missingCodes.emplace_back(variable.missingCodes.begin(), variable.missingCodes.end());
    }
    return source;
}

}  // namespace tessera
