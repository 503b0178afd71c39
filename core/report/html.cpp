#include "core/report/html.h"

#include <QByteArray>

#include "core/report/svg.h"

namespace tessera {
namespace {

constexpr std::string_view kPageStyle = R"(
body{font:15px/1.5 Inter,system-ui,sans-serif;color:var(--ink);background:var(--ground);margin:0}
main{max-width:1120px;margin:0 auto;padding:32px 16px}
section{background:#fff;border-radius:8px;padding:12px 32px 24px;margin:20px 0}
h1{font-size:30px;margin:0;color:var(--accent)}h2{font-size:22px}header img{float:right;max-height:56px;max-width:30%}
nav{columns:240px;font-size:14px;margin-top:16px}nav a{display:block;color:inherit;text-decoration:none;padding:2px 0}nav a:hover{text-decoration:underline}
h3{font-size:16px;margin:26px 0 2px}
.note,.facts span{color:var(--muted);font-size:13px;margin:0 0 8px}
.facts{display:flex;flex-wrap:wrap;gap:12px;margin:16px 0}
.facts div{flex:1;background:var(--ground);border-radius:6px;padding:10px 14px}.facts b{display:block;font-size:22px;color:var(--accent)}
.info,.warning{border-left:4px solid var(--accent);background:var(--ground);padding:6px 12px;font-size:14px}.warning{border-color:var(--warm)}
.scroll{overflow-x:auto}table{border-collapse:collapse;width:100%;font-size:13px}
th,td{padding:5px 8px;text-align:left;border-bottom:1px solid var(--line)}th{vertical-align:bottom;border-color:var(--muted)}
.n{text-align:right;font-variant-numeric:tabular-nums}td.n{white-space:nowrap}.strong{font-weight:700}
i{display:inline-block;width:.7em;height:.7em;border-radius:50%;margin-right:.45em}svg{display:block;margin:auto;max-width:100%;height:auto}
@media print{body{background:#fff}section{break-before:page;padding:0}section:first-of-type{break-before:auto}tr,svg{break-inside:avoid}})";

std::string themeVariables() {
    return fmt::format(":root{{--ink:{};--ground:{};--muted:{};--line:{};--warm:{}}}", hexColour(kLight.ink),
                       hexColour(kLight.ground), hexColour(kLight.muted), hexColour(kLight.line), hexColour(kWarm));
}

std::string swatchMarkup(const std::optional<Colour>& colour) {
    return colour ? fmt::format(R"(<i style="background:{}"></i>)", hexColour(*colour)) : "";
}

std::string headingMarkup(const std::string& title, const std::string& caption) {
    return (title.empty() ? "" : "<h3>" + escapedMarkup(title) + "</h3>") +
           (caption.empty() ? "" : R"(<p class="note">)" + escapedMarkup(caption) + "</p>");
}

std::string markupOf(const Paragraph& paragraph) {
    return fmt::format("<p>{}{}</p>",
                       paragraph.lead.empty() ? "" : "<strong>" + escapedMarkup(paragraph.lead) + "</strong> ",
                       escapedMarkup(paragraph.text));
}

std::string markupOf(const Facts& facts) {
    std::string html = R"(<div class="facts">)";
    for (const Facts::Fact& fact : facts.facts)
        html += fmt::format("<div><b{}>{}</b><span>{}</span></div>", fact.warns ? " style=\"color:var(--warm)\"" : "",
                            escapedMarkup(fact.value), escapedMarkup(fact.label));
    return html + "</div>";
}

std::string markupOf(const Notice& notice) {
    return fmt::format(R"(<p class="{}">{}</p>)", notice.level == Notice::Level::Warning ? "warning" : "info",
                       escapedMarkup(notice.text));
}

std::string markupOf(const Figure& figure) {
    return headingMarkup(figure.title, figure.caption) + toSvg(drawingOf(figure, {.width = 820}));
}

std::string markupOf(const Grid& grid) {
    std::string html = headingMarkup(grid.title, grid.caption) + R"(<div class="scroll"><table><thead><tr>)";
    for (std::size_t column = 0; column < grid.headers.size(); ++column) {
        const Grid::Header& header = grid.headers[column];
        html += fmt::format(R"(<th class="{}" title="{}">{}{}</th>)", grid.holdsNumbers(column) ? "n" : "",
                            escapedMarkup(header.help), swatchMarkup(header.swatch), escapedMarkup(header.text));
    }
    html += "</tr></thead><tbody>";
    for (const Grid::Row& row : grid.rows) {
        html += row.strong ? R"(<tr class="strong">)" : "<tr>";
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const Cell& cell = row.cells[column];
            html += grid.holdsNumbers(column) ? R"(<td class="n")" : "<td";
            if (const auto ground = cell.ground(kLight.paper))
                html += fmt::format(R"( style="background:{}")", hexColour(*ground));
            if (!cell.tip.empty()) html += fmt::format(R"( title="{}")", escapedMarkup(cell.tip));
            html += fmt::format(
                ">{}{}</td>", swatchMarkup(cell.swatch),
                cell.marked ? "<strong>" + escapedMarkup(cell.text) + "</strong>" : escapedMarkup(cell.text));
        }
        html += "</tr>\n";
    }
    return html + "</tbody></table></div>";
}

}  // namespace

std::string toHtml(const Document& document) {
    const std::string logo = document.logo.png.empty()
                                 ? ""
                                 : R"(<img alt="" src="data:image/png;base64,)" +
                                       QByteArray::fromStdString(document.logo.png).toBase64().toStdString() + "\">";
    std::string html = fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>{0}</title><style>:root{{--accent:{3}}}{2}</style></head><body><main><header>{4}<h1>{0}</h1><p class="note">{1}</p></header>
)",
                                   escapedMarkup(document.title), escapedMarkup(document.byline()),
                                   themeVariables().append(kPageStyle), hexColour(document.accent), logo);
    const auto& sections = document.sections;
    if (sections.size() > 1) {
        html += fmt::format(R"(<nav aria-label="{}">)", escapedMarkup(phrase("Contents")));
        for (int s = 0; s < countOf(sections); ++s)
            html += fmt::format(R"(<a href="#s{}">{}{}</a>)", s + 1, swatchMarkup(sections[s].swatch),
                                escapedMarkup(sections[s].fullTitle()));
        html += "</nav>\n";
    }
    for (const Section& section : sections) {
        html += fmt::format("<section id=\"s{}\"><h2>{}{}</h2>\n", &section - sections.data() + 1,
                            swatchMarkup(section.swatch), escapedMarkup(section.fullTitle()));
        for (const ReportBlock& block : section.blocks)
            html += std::visit([](const auto& content) { return markupOf(content); }, block) + "\n";
        html += "</section>\n";
    }
    return html + "</main></body></html>\n";
}

}  // namespace tessera
