#include "core/report/xlsx.h"

#include <xlsxwriter.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "core/report/xlsx_book.h"

namespace tessera {
namespace {

std::string formatWithUnit(const std::string& numbers, const std::string& unit) {
    const std::string sample = withUnit("0", replaced(unit, "\"", ""));
    return sample.starts_with('0') ? fmt::format("{}\"{}\"", numbers, sample.substr(1))
                                   : fmt::format("\"{}\"{}", sample.substr(0, sample.size() - 1), numbers);
}

class WorkbookWriter {
public:
    WorkbookWriter(lxw_workbook* book, const RunContext& context) : book_(book), context_(context) {}

    void write(const Document& document) {
        std::vector<lxw_worksheet*> sheets;
        sheets.reserve(document.sections.size());
        for (const Section& section : document.sections) sheets.push_back(addSheet(section.title));
        addTableSheets(book_, document.customers, phrase("Customers"), context_);
        accent_ = document.accent;
        chartData_ = addSheet(kChartSheet);
        for (std::size_t i = 0; i < sheets.size(); ++i) {
            context_.checkStop();
            sheet_ = sheets[i];
            row_ = 0;
            worksheet_set_column(sheet_, 0, 0, 38, nullptr);
            worksheet_set_column(sheet_, 1, 40, 17, nullptr);
            worksheet_gridlines(sheet_, LXW_HIDE_ALL_GRIDLINES);
            worksheet_fit_to_pages(sheet_, 1, 0);
            heading(i == 0 ? document.title : document.sections[i].title, 16);
            if (i == 0) prose(document.byline());
            if (i == 0 && !document.logo.png.empty()) addLogo(document.logo);
            for (const ReportBlock& block : document.sections[i].blocks)
                std::visit([&](const auto& content) { this->add(content); }, block);
        }
    }

private:
    struct Look {
        std::string numbers;
        bool bold = false;
        std::optional<Colour> ground;
        int size = 11;
        bool wrap = false;
        bool right = false;

        auto operator<=>(const Look&) const = default;
    };

    static constexpr const char* kChartSheet = "Chart data";

    lxw_format* format(const Look& look) {
        lxw_format*& made = formats_[look];
        if (made) return made;
        made = workbook_add_format(book_);
        format_set_font_size(made, look.size);
        format_set_align(made, LXW_ALIGN_VERTICAL_TOP);
        if (!look.numbers.empty()) format_set_num_format(made, look.numbers.c_str());
        if (look.bold) format_set_bold(made);
        if (look.size > Look().size) format_set_font_color(made, accent_ == 0 ? Colour{LXW_COLOR_BLACK} : accent_);
        if (look.ground) format_set_bg_color(made, *look.ground);
        if (look.wrap) format_set_text_wrap(made);
        if (look.right) format_set_align(made, LXW_ALIGN_RIGHT);
        return made;
    }

    lxw_worksheet* addSheet(std::string title) {
        std::ranges::replace_if(
            title, [](char c) { return std::string_view("[]:*?/\\'\n").find(c) != std::string_view::npos; }, ' ');
        std::string name = shortened(title, 27);
        for (int copy = 2; workbook_validate_sheet_name(book_, name.c_str()) != LXW_NO_ERROR ||
                           (name == kChartSheet && title != name);
             ++copy)
            name = fmt::format("{} {}", shortened(title, 24), copy);
        return workbook_add_worksheet(book_, name.c_str());
    }

    /// Always as a string, which a spreadsheet never runs.
    static void text(lxw_worksheet* sheet, lxw_row_t row, std::size_t column, const std::string& words,
                     lxw_format* look) {
        if (!words.empty() || look != nullptr)
            requireWritten(worksheet_write_string(sheet, row, static_cast<lxw_col_t>(column),
                                                  shortened(words, 32'000).c_str(), look));
    }

    static void number(lxw_worksheet* sheet, lxw_row_t row, std::size_t column, double value, lxw_format* look) {
        if (std::isfinite(value))
            requireWritten(worksheet_write_number(sheet, row, static_cast<lxw_col_t>(column), value, look));
    }

    void addLogo(const Document::Logo& logo) {
        // The library takes a picture's size from its pixels, and a logo is read at kLogoPixels high.
        constexpr double kHeight = 48;
        constexpr lxw_col_t kBesideProse = 6;
        lxw_image_options options{.x_scale = kHeight / kLogoPixels, .y_scale = kHeight / kLogoPixels};
        const std::vector<unsigned char> bytes(logo.png.begin(), logo.png.end());
        requireWritten(
            worksheet_insert_image_buffer_opt(sheet_, 0, kBesideProse, bytes.data(), bytes.size(), &options));
    }

    void heading(const std::string& words, int size) {
        if (!words.empty()) text(sheet_, row_++, 0, words, format({.bold = true, .size = size}));
    }

    void prose(const std::string& words) {
        if (words.empty()) return;
        worksheet_set_row(sheet_, row_, 15.5 * std::ceil(toReal(words.size()) / 125), nullptr);
        worksheet_merge_range(sheet_, row_, 0, row_, 5, shortened(words, 32'000).c_str(), format({.wrap = true}));
        ++row_;
    }

    void add(const Paragraph& paragraph) {
        prose(paragraph.lead.empty() ? paragraph.text : paragraph.lead + " " + paragraph.text);
    }
    void add(const Notice& notice) { prose(notice.text); }

    void add(const Facts& facts) {
        ++row_;
        for (const Facts::Fact& fact : facts.facts) {
            text(sheet_, row_, 0, capitalised(fact.label), format({.wrap = true}));
            text(sheet_, row_++, 1, fact.value, format({.bold = true, .right = true}));
        }
        ++row_;
    }

    void add(const Grid& grid) {
        ++row_;
        heading(grid.title, 12);
        prose(grid.caption);
        std::size_t longest = 0;
        for (const Grid::Header& header : grid.headers) longest = std::max(longest, header.text.size());
        worksheet_set_row(sheet_, row_, 15.5 * std::ceil(toReal(longest + 1) / 15), nullptr);
        for (std::size_t column = 0; column < grid.headers.size(); ++column) {
            text(sheet_, row_, column, grid.headers[column].text,
                 format({.bold = true, .ground = kLight.line, .wrap = true, .right = grid.holdsNumbers(column)}));
        }
        for (const Grid::Row& row : grid.rows) {
            ++row_;
            for (std::size_t column = 0; column < row.cells.size(); ++column) {
                const Cell& cell = row.cells[column];
                Look look{.bold = row.strong || cell.marked,
                          .ground = cell.ground(kLight.paper),
                          .right = grid.holdsNumbers(column)};
                if (grid.headers[column].isProse) {
                    // A spreadsheet does not fit the row to merged cells.
                    constexpr lxw_col_t kProseColumns = 4;
                    constexpr double kLettersOfLine = 66;
                    const auto first = static_cast<lxw_col_t>(column);
                    look.wrap = true;
                    worksheet_set_row(sheet_, row_,
                                      15.5 * std::max(2.0, std::ceil(toReal(cell.text.size()) / kLettersOfLine)),
                                      nullptr);
                    worksheet_merge_range(sheet_, row_, first, row_, first + kProseColumns - 1,
                                          shortened(cell.text, 32'000).c_str(), format(look));
                    continue;
                }
                if (!cell.value) {
                    look.wrap = true;
                    text(sheet_, row_, column, cell.text, format(look));
                    continue;
                }
                const double size = std::abs(*cell.value);
                look.numbers = std::array{size >= 100 || size == std::round(size) ? "#,##0"
                                          : size >= 1                             ? "0.00"
                                                                                  : "0.000",
                                          "#,##0", "#,##0.00", "0.0%", "0.0000"}[toInt(cell.format)];
                if (!cell.unit.empty()) look.numbers = formatWithUnit(look.numbers, cell.unit);
                number(sheet_, row_, column, *cell.value, format(look));
            }
        }
        row_ += 2;
    }

    /// Puts the series' values on the sheet of chart data, where the chart reads them.
    lxw_chart_series* addSeries(lxw_chart* chart, const Series& series, const Names& categories, double shift = 0) {
        const auto last = static_cast<lxw_col_t>(series.y.size());
        for (std::size_t i = 0; i < series.y.size(); ++i) {
            if (categories.empty()) number(chartData_, dataRow_, i + 1, series.x[i] + shift, nullptr);
            if (!categories.empty()) text(chartData_, dataRow_, i + 1, categories[i], nullptr);
        }
        text(chartData_, dataRow_ + 1, 0, series.name, nullptr);
        for (std::size_t i = 0; i < series.y.size(); ++i) number(chartData_, dataRow_ + 1, i + 1, series.y[i], nullptr);
        lxw_chart_series* made = chart_add_series(chart, nullptr, nullptr);
        chart_series_set_categories(made, chartData_->name, dataRow_, 1, dataRow_, last);
        chart_series_set_values(made, chartData_->name, dataRow_ + 1, 1, dataRow_ + 1, last);
        chart_series_set_name_range(made, chartData_->name, dataRow_ + 1, 0);
        dataRow_ += 3;
        lxw_chart_line line{
            .color = series.colour,
            .none = static_cast<std::uint8_t>(!series.hasLine()),
            .width = 2,
            .dash_type = static_cast<std::uint8_t>(series.style == Series::Style::Dashed ? LXW_CHART_LINE_DASH_DASH
                                                                                         : LXW_CHART_LINE_DASH_SOLID)};
        chart_series_set_line(made, &line);
        return made;
    }

    static void titleAxis(lxw_chart_axis* axis, const std::string& title) {
        // A name that starts with an equals sign would be read as a formula.
        if (!title.empty()) chart_axis_set_name(axis, (title[0] == '=' ? " " + title : title).c_str());
    }

    lxw_chart* chartOf(const XyChart& xy) {
        lxw_chart* chart = workbook_add_chart(book_, LXW_CHART_SCATTER_STRAIGHT_WITH_MARKERS);
        for (const Series& series : xy.series) {
            if (series.y.empty()) continue;
            lxw_chart_series* made = addSeries(chart, series, {}, xy.datesX ? kSpreadsheetEpoch : 0);
            const bool ring = series.style == Series::Style::Rings;
            lxw_chart_fill fill{.color = series.colour, .none = static_cast<std::uint8_t>(ring)};
            lxw_chart_line edge{.color = series.colour};
            chart_series_set_marker_type(made, series.hasDots()
                                                   ? (ring ? LXW_CHART_MARKER_DIAMOND : LXW_CHART_MARKER_CIRCLE)
                                                   : LXW_CHART_MARKER_NONE);
            chart_series_set_marker_size(made, ring ? 11 : 6);
            chart_series_set_marker_fill(made, &fill);
            chart_series_set_marker_line(made, &edge);
        }
        if (xy.datesX || xy.sharesX) chart_axis_set_num_format(chart->x_axis, xy.datesX ? "mmm yy" : "0%");
        if (xy.sharesY) chart_axis_set_num_format(chart->y_axis, "0%");
        titleAxis(chart->x_axis, xy.xTitle);
        titleAxis(chart->y_axis, xy.yTitle);
        return chart;
    }

    lxw_chart* chartOf(const BarChart& bars) {
        lxw_chart* chart = workbook_add_chart(book_, LXW_CHART_BAR);
        for (const Series& series : bars.series) {
            lxw_chart_fill fill{.color = series.colour};
            chart_series_set_fill(addSeries(chart, series, bars.categories), &fill);
        }
        chart_axis_set_reverse(chart->y_axis);
        titleAxis(chart->x_axis, bars.valueTitle);
        if (bars.shares) chart_axis_set_num_format(chart->x_axis, "0%");
        return chart;
    }

    lxw_chart* chartOf(const RadarChart& radar) {
        lxw_chart* chart = workbook_add_chart(book_, LXW_CHART_RADAR);
        for (const Series& series : radar.series) addSeries(chart, series, radar.axes);
        chart_axis_set_min(chart->y_axis, 0);
        chart_axis_set_max(chart->y_axis, 1);
        chart_axis_set_major_unit(chart->y_axis, 0.25);
        chart_axis_set_label_position(chart->y_axis, LXW_CHART_AXIS_LABEL_POSITION_NONE);
        return chart;
    }

    // Spreadsheets have no such charts.
    lxw_chart* chartOf(const HeatMap& /*map*/) { return nullptr; }
    lxw_chart* chartOf(const FlowChart& /*flows*/) { return nullptr; }

    void add(const Figure& figure) {
        lxw_chart* chart = std::visit([&](const auto& content) { return this->chartOf(content); }, figure.chart);
        if (!chart) return;
        ++row_;
        heading(figure.title, 12);
        prose(figure.caption);
        chart_title_off(chart);
        chart_legend_set_position(chart, named(figure) ? LXW_CHART_LEGEND_BOTTOM : LXW_CHART_LEGEND_NONE);
        lxw_chart_options options{.x_scale = 1.7, .y_scale = 1.3};
        worksheet_insert_chart_opt(sheet_, row_, 0, chart, &options);
        row_ += 20;
    }

    static bool named(const Figure& figure) {
        return std::ranges::any_of(figure.series(), [](const Series& series) { return !series.name.empty(); });
    }

    lxw_workbook* book_;
    const RunContext& context_;
    std::map<Look, lxw_format*> formats_;
    lxw_worksheet* sheet_ = nullptr;
    lxw_worksheet* chartData_ = nullptr;
    Colour accent_ = kAccent;
    lxw_row_t row_ = 0;
    lxw_row_t dataRow_ = 0;
};

}  // namespace

std::string toXlsx(const Document& document, const RunContext& context) {
    return xlsxBytes(document.customers.rowCount(),
                     [&](lxw_workbook* book) { WorkbookWriter(book, context).write(document); });
}

}  // namespace tessera
