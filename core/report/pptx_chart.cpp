#include <xlsxwriter.h>

#include <cmath>

#include "core/report/axis.h"
#include "core/report/pptx_parts.h"
#include "core/report/svg.h"
#include "core/report/xlsx_book.h"

namespace tessera::pptx {
namespace {

std::string flagXml(std::string_view element, const auto& value) {
    return fmt::format(R"(<c:{} val="{}"/>)", element, value);
}

std::string formatXml(std::string_view code) {
    return fmt::format(R"(<c:numFmt formatCode="{}" sourceLinked="0"/>)", code);
}

const std::string kFaintLine =
    R"(<c:spPr><a:ln w="6350"><a:solidFill><a:schemeClr val="bg1"><a:lumMod val="85000"/></a:schemeClr></a:solidFill></a:ln></c:spPr>)";

/// PowerPoint counts its ticks from the axis's start, so that must be a round figure.
Axis fromTick(Axis axis, const std::vector<Series>& series, std::vector<double> Series::* values) {
    double lowest = axis.max;
    for (const Series& own : series) {
        for (const double value : own.*values) lowest = std::fmin(lowest, value);
    }
    axis.min = axis.dates ? lowest : std::floor(std::max(lowest, axis.min) / axis.step) * axis.step;
    return axis;
}

struct ChartAxis {
    bool isFirst = true;
    bool hasCategories = false;
    const char* side = "b";
    std::string title;
    std::string format = "General";
    std::optional<Axis> range;
    bool reversed = false;
    bool hasGrid = false;
    bool hasLabels = true;

    std::string xml() const {
        const std::string scaling = flagXml("orientation", reversed ? "maxMin" : "minMax") +
                                    (range ? flagXml("max", range->max) + flagXml("min", range->min) : "");
        const std::string heading =
            title.empty()
                ? ""
                : R"(<c:title><c:tx><c:rich><a:bodyPr/><a:p><a:r><a:rPr b="0" sz="1200"/><a:t>)" +
                      escapedMarkup(title) + R"(</a:t></a:r></a:p></c:rich></c:tx><c:overlay val="0"/></c:title>)";
        return fmt::format("<c:{0}>{1}<c:scaling>{2}</c:scaling>{3}</c:{0}>", hasCategories ? "catAx" : "valAx",
                           flagXml("axId", isFirst ? 1 : 2), scaling,
                           flagXml("delete", 0) + flagXml("axPos", side) +
                               (hasGrid ? "<c:majorGridlines>" + kFaintLine + "</c:majorGridlines>" : "") + heading +
                               formatXml(format) + flagXml("majorTickMark", "none") + flagXml("minorTickMark", "none") +
                               flagXml("tickLblPos", hasLabels ? "low" : "none") + kFaintLine +
                               flagXml("crossAx", isFirst ? 2 : 1) + flagXml("crosses", "autoZero") +
                               (hasCategories ? "" : flagXml("crossBetween", "between")) +
                               (range && !hasCategories ? flagXml("majorUnit", range->step) : ""));
    }
};

class ChartWriter {
public:
    ChartWriter(const Figure& figure, Colour accent) : data_(chartData(figure)), accent_(accent) {}

    std::string plotOf(const BarChart& bars) const {
        const std::string format = bars.shares                                          ? "0.0%"
                                   : axisOf(bars).max - axisOf(bars).min >= kLargeRange ? "#,##0"
                                                                                        : "#,##0.0#";
        std::string xml = flagXml("barDir", "bar") + flagXml("grouping", "clustered") + flagXml("varyColors", 0);
        for (int s = 0; s < countOf(bars.series); ++s) {
            const Series& series = bars.series[s];
            xml += "<c:ser>" + headOf(s, s + 1) + "<c:spPr>" + fillXml(series.colour, accent_) + "</c:spPr>" +
                   flagXml("invertIfNegative", 0);
            for (std::size_t bar = 0; bar < series.colours.size(); ++bar)
                xml += "<c:dPt>" + flagXml("idx", bar) + flagXml("invertIfNegative", 0) + "<c:spPr>" +
                       fillXml(series.colours[bar], accent_) + "</c:spPr></c:dPt>";
            xml += "<c:dLbls>" + formatXml(format);
            for (const char* part :
                 {"showLegendKey", "showVal", "showCatName", "showSerName", "showPercent", "showBubbleSize"})
                xml += flagXml(part, toInt(std::string_view(part) == "showVal"));
            xml += "</c:dLbls>" + cellsOf("cat", 0, series) + cellsOf("val", s + 1, series) + "</c:ser>";
        }
        return "<c:barChart>" + xml + flagXml("gapWidth", kBarGap) + kAxisIds + "</c:barChart>" +
               ChartAxis{.hasCategories = true, .side = "l", .reversed = true}.xml() +
               ChartAxis{
                   .isFirst = false, .side = "t", .title = bars.valueTitle, .range = axisOf(bars), .hasLabels = false}
                   .xml();
    }

    std::string plotOf(const RadarChart& radar) const {
        std::string xml = flagXml("radarStyle", "marker") + flagXml("varyColors", 0);
        for (int s = 0; s < countOf(radar.series); ++s)
            xml += "<c:ser>" + headOf(s, s + 1) + lookOf(radar.series[s]) + cellsOf("cat", 0, radar.series[s]) +
                   cellsOf("val", s + 1, radar.series[s]) + "</c:ser>";
        return "<c:radarChart>" + xml + kAxisIds + "</c:radarChart>" + ChartAxis{.hasCategories = true}.xml() +
               ChartAxis{.isFirst = false,
                         .side = "l",
                         .range = Axis{0, 1, radar.ringOf(0)},
                         .hasGrid = true,
                         .hasLabels = false}
                   .xml();
    }

    std::string plotOf(const XyChart& xy) const {
        std::string xml = flagXml("scatterStyle", "lineMarker") + flagXml("varyColors", 0);
        for (int s = 0; s < countOf(xy.series); ++s) {
            const Series& series = xy.series[s];
            if (!series.y.empty())
                xml += "<c:ser>" + headOf(s, 2 * s + 1) + lookOf(series) + cellsOf("xVal", 2 * s, series) +
                       cellsOf("yVal", 2 * s + 1, series) + flagXml("smooth", 0) + "</c:ser>";
        }
        auto [across, upward] = axesOf(xy);
        if (xy.datesX)
            std::tie(across.min, across.max) =
                std::pair(across.min + kSpreadsheetEpoch, across.max + kSpreadsheetEpoch);
        const auto formatOf = [](const Axis& axis) {
            return axis.dates ? "mmm yy" : axis.shares ? "0%" : axis.step >= 1 ? "#,##0" : "General";
        };
        return "<c:scatterChart>" + xml + kAxisIds + "</c:scatterChart>" +
               ChartAxis{
                   .title = xy.xTitle, .format = formatOf(across), .range = fromTick(across, xy.series, &Series::x)}
                   .xml() +
               ChartAxis{.isFirst = false,
                         .side = "l",
                         .title = xy.yTitle,
                         .format = formatOf(upward),
                         .range = fromTick(upward, xy.series, &Series::y),
                         .hasGrid = true}
                   .xml();
    }

    // No slide holds such a figure.
    static std::string plotOf(const HeatMap& /*map*/) { return {}; }
    static std::string plotOf(const FlowChart& /*flows*/) { return {}; }

private:
    static constexpr int kBarGap = 50;
    static constexpr double kLargeRange = 50;
    inline static const std::string kAxisIds = flagXml("axId", 1) + flagXml("axId", 2);

    static std::string rangeOf(int column, std::size_t first, std::size_t last) {
        std::array<char, LXW_MAX_CELL_RANGE_LENGTH> range{};
        const auto at = static_cast<lxw_col_t>(column);
        lxw_rowcol_to_range_abs(range.data(), static_cast<lxw_row_t>(first), at, static_cast<lxw_row_t>(last), at);
        return fmt::format("<c:f>{}!{}</c:f>", kChartSheet, range.data());
    }

    std::string headOf(int series, int column) const {
        return flagXml("idx", series) + flagXml("order", series) + "<c:tx><c:strRef>" + rangeOf(column, 0, 0) +
               R"(<c:strCache><c:ptCount val="1"/><c:pt idx="0"><c:v>)" +
               escapedMarkup(data_.columns()[column].name()) + "</c:v></c:pt></c:strCache></c:strRef></c:tx>";
    }

    std::string cellsOf(std::string_view element, int column, const Series& series) const {
        const Column& cells = data_.columns()[column];
        std::string points = flagXml("ptCount", series.y.size());
        for (Index row = 0; row < std::ssize(series.y); ++row) {
            if (!cells.isMissing(row))
                points += fmt::format(R"(<c:pt idx="{}"><c:v>{}</c:v></c:pt>)", row, escapedMarkup(cells.text(row)));
        }
        return fmt::format("<c:{0}><c:{1}Ref>{2}<c:{1}Cache>{3}</c:{1}Cache></c:{1}Ref></c:{0}>", element,
                           cells.holdsValues() ? "num" : "str", rangeOf(column, 1, series.y.size()), points);
    }

    std::string lookOf(const Series& series) const {
        const std::string fill = fillXml(series.colourOn(kLight.paper), accent_);
        const bool rings = series.style == Series::Style::Rings;
        const std::string line =
            !series.hasLine() ? "<a:noFill/>"
                              : fill + (series.style == Series::Style::Dashed ? R"(<a:prstDash val="dash"/>)" : "");
        const std::string marker =
            !series.hasDots() ? flagXml("symbol", "none")
                              : flagXml("symbol", rings ? "diamond" : "circle") + flagXml("size", rings ? 12 : 7) +
                                    "<c:spPr>" + (rings ? "<a:noFill/>" : fill) + "<a:ln>" + fill + "</a:ln></c:spPr>";
        return R"(<c:spPr><a:ln w="25400">)" + line + "</a:ln></c:spPr><c:marker>" + marker + "</c:marker>";
    }

    Table data_;
    Colour accent_;
};

}  // namespace

Table chartData(const Figure& figure) {
    const auto* xy = std::get_if<XyChart>(&figure.chart);
    const std::vector<Series> all = figure.series();
    std::vector<Column> columns;
    std::size_t rows = 0;
    for (const Series& series : all) rows = std::max(rows, series.y.size());
    const auto add = [&](const std::string& name, std::vector<double> values, double shift) {
        for (double& value : values) value = std::isfinite(value) ? value + shift : kMissing;
        values.resize(rows, kMissing);
        columns.push_back(Column::ofNumbers(name, std::move(values)));
    };
    if (const auto* bars = std::get_if<BarChart>(&figure.chart))
        columns.push_back(Column::ofTexts(" ", bars->categories));
    if (const auto* radar = std::get_if<RadarChart>(&figure.chart))
        columns.push_back(Column::ofTexts(" ", radar->axes));
    for (const Series& series : all) {
        if (xy != nullptr) add(xy->xTitle, series.x, xy->datesX ? kSpreadsheetEpoch : 0);
        add(series.name.empty() ? figure.title : series.name, series.y, 0);
    }
    return Table(std::move(columns));
}

std::string chartXml(const Figure& figure, const Frame& frame, Colour accent) {
    const ChartWriter writer(figure, accent);
    std::string unnamed;
    int entries = 0;
    bool hasLegend = false;
    for (const Series& series : figure.series()) {
        if (series.y.empty()) continue;
        if (series.name.empty())
            unnamed += "<c:legendEntry>" + flagXml("idx", entries) + flagXml("delete", 1) + "</c:legendEntry>";
        hasLegend = hasLegend || !series.name.empty();
        ++entries;
    }
    const bool isSmall = frame.width < kContentFrame.width;
    const std::string legend = "<c:legend>" +
                               flagXml("legendPos", std::holds_alternative<RadarChart>(figure.chart) ? "r" : "b") +
                               unnamed + flagXml("overlay", 0) + "</c:legend>";
    return fmt::format(
        R"(<c:chartSpace {}><c:roundedCorners val="0"/><c:chart><c:autoTitleDeleted val="1"/><c:plotArea><c:layout/>{}</c:plotArea>{})"
        R"(<c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/></c:chart><c:txPr><a:bodyPr/><a:lstStyle/><a:p><a:pPr><a:defRPr sz="{}00"/></a:pPr><a:endParaRPr/></a:p></c:txPr>)"
        R"(<c:externalData r:id="rId1"><c:autoUpdate val="0"/></c:externalData></c:chartSpace>)",
        kNamespaces, std::visit([&](const auto& chart) { return writer.plotOf(chart); }, figure.chart),
        hasLegend ? legend : "", isSmall ? 9 : 12);
}

}  // namespace tessera::pptx
