#include "core/report/pptx.h"

#include "core/files/zip_file.h"
#include "core/report/pptx_parts.h"
#include "core/report/svg.h"
#include "core/report/xlsx_book.h"

namespace tessera {
namespace pptx {
namespace {

/// Each relation's kind and target. They are numbered from rId1.
using Relations = std::vector<std::pair<std::string, std::string>>;

/// The zip archive, with its lists of types and relations.
class Package {
public:
    /// `type` follows the prefix that all the format's types share.
    void addPart(const std::string& path, std::string_view type, const std::string& xml,
                 const Relations& relations = {}) {
        types_ += fmt::format(
            R"(<Override PartName="/{}" ContentType="application/vnd.openxmlformats-officedocument.{}+xml"/>)", path,
            type);
        addXml(path, xml);
        const std::size_t name = path.rfind('/') + 1;
        if (!relations.empty()) addRelations(path.substr(0, name) + "_rels/" + path.substr(name) + ".rels", relations);
    }

    void addFile(const std::string& path, const std::string& bytes) {
        entries_.emplace_back(path, QByteArray::fromStdString(bytes));
    }

    std::string finish(const std::string& mainPart, const RunContext& context) {
        addRelations("_rels/.rels", {{"officeDocument", mainPart}});
        addXml(
            "[Content_Types].xml",
            R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
            R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>)"
            R"(<Default Extension="png" ContentType="image/png"/><Default Extension="xlsx" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"/>)" +
                types_ + "</Types>");
        std::ranges::reverse(entries_);
        return zipBytes(entries_, context);
    }

private:
    void addXml(const std::string& path, const std::string& xml) {
        addFile(path, "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n" + xml);
    }

    void addRelations(const std::string& path, const Relations& relations) {
        std::string xml = R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)";
        for (int id = 0; const auto& [kind, target] : relations)
            xml += fmt::format(
                R"(<Relationship Id="rId{}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{}" Target="{}"/>)",
                ++id, kind, target);
        addXml(path, xml + "</Relationships>");
    }

    ZipEntries entries_;
    std::string types_;
};

/// A size of 0 is the placeholder's own.
std::string runXml(const std::string& text, double size, bool bold = false, const std::string& fill = {}) {
    if (text.empty()) return {};
    return fmt::format(R"(<a:r><a:rPr{}{}>{}{}</a:rPr><a:t>{}</a:t></a:r>)",
                       size > 0 ? fmt::format(R"( sz="{:.0f}")", 100 * size) : "", bold ? R"( b="1")" : "", fill,
                       size > 0 ? R"(<a:latin typeface="+mn-lt"/>)" : "", escapedMarkup(replaced(text, "\n", " ")));
}

std::string paragraphXml(const Paragraph& paragraph, double size, const std::string& fill = {}) {
    return "<a:p>" + runXml(paragraph.lead.empty() ? "" : paragraph.lead + " ", size, true) +
           runXml(paragraph.text, size, false, fill) + "</a:p>";
}

std::string schemeFill(std::string_view colour) {
    return fmt::format(R"(<a:solidFill><a:schemeClr val="{}"/></a:solidFill>)", colour);
}

class DeckWriter {
public:
    DeckWriter(const Document& document, const RunContext& context) : document_(document), context_(context) {}

    std::string write() {
        addMaster();
        Relations relations{{"slideMaster", "slideMasters/slideMaster1.xml"},
                            {"theme", "theme/theme1.xml"},
                            {"tableStyles", "tableStyles.xml"}};
        std::string list;
        // The ids of slides begin at 256.
        constexpr int kIdBeforeFirst = 255;
        for (int number = 0; const Slide& slide : slidesOf(document_)) {
            context_.checkStop();
            relations.emplace_back("slide", fmt::format("slides/slide{}.xml", ++number));
            list += fmt::format(R"(<p:sldId id="{}" r:id="rId{}"/>)", kIdBeforeFirst + number, relations.size());
            addSlide(slide, "ppt/" + relations.back().second);
        }
        package_.addPart(
            "ppt/presentation.xml", "presentationml.presentation.main",
            fmt::format(
                R"(<p:presentation {0}><p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="rId1"/></p:sldMasterIdLst><p:sldIdLst>{1}</p:sldIdLst>)"
                R"(<p:sldSz cx="{2}" cy="{3}"/><p:notesSz cx="{3}" cy="{2}"/></p:presentation>)",
                kNamespaces, list, emu(kSlideWidth), emu(kSlideHeight)),
            relations);
        return package_.finish("ppt/presentation.xml", context_);
    }

private:
    static std::string layoutPath(int layout) { return fmt::format("slideLayouts/slideLayout{}.xml", layout + 1); }

    void addMaster() {
        Relations relations;
        for (int layout = 0; layout < kLayoutCount; ++layout) {
            relations.emplace_back("slideLayout", "../" + layoutPath(layout));
            package_.addPart("ppt/" + layoutPath(layout), "presentationml.slideLayout",
                             layoutXml(static_cast<Slide::Layout>(layout)),
                             {{"slideMaster", "../slideMasters/slideMaster1.xml"}});
        }
        relations.emplace_back("theme", "../theme/theme1.xml");
        if (!document_.logo.png.empty()) {
            relations.emplace_back("image", "../media/logo.png");
            package_.addFile("ppt/media/logo.png", document_.logo.png);
        }
        package_.addPart("ppt/slideMasters/slideMaster1.xml", "presentationml.slideMaster", masterXml(document_),
                         relations);
        package_.addPart("ppt/theme/theme1.xml", "theme", themeXml(document_.accent));
        package_.addPart("ppt/tableStyles.xml", "presentationml.tableStyles", tableStylesXml());
    }

    void addSlide(const Slide& slide, const std::string& path) {
        isTitleSlide_ = slide.layout == Slide::Layout::Title;
        relations_ = {{"slideLayout", "../" + layoutPath(toInt(slide.layout))}};
        shapeId_ = 1;
        std::string shapes = placeholderXml(++shapeId_, isTitleSlide_ ? R"(type="ctrTitle")" : R"(type="title")", {},
                                            paragraphXml({{}, slide.title}, 0));
        for (const Slide::Item& item : slide.items)
            shapes += std::visit([&](const auto& content) { return this->shapeOf(content, item.frame); }, item.content);
        if (!isTitleSlide_) shapes += slideNumberXml(++shapeId_);
        package_.addPart(path, "presentationml.slide",
                         fmt::format("<p:sld {}>{}<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:sld>",
                                     kNamespaces, shapeTreeXml(shapes)),
                         relations_);
    }

    std::string shapeOf(const Slide::Text& text, const Frame& frame) {
        std::string paragraphs;
        for (const Paragraph& paragraph : text.paragraphs) paragraphs += paragraphXml(paragraph, text.size);
        return placeholderXml(++shapeId_, isTitleSlide_ ? R"(type="subTitle" idx="1")" : R"(idx="1")", frame,
                              paragraphs);
    }

    std::string textBox(const Frame& frame, const std::string& fill, double inset, const std::string& paragraphs) {
        return fmt::format(
            R"(<p:sp><p:nvSpPr><p:cNvPr id="{0}" name="Text {0}"/><p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr><p:spPr><a:xfrm>{1}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>{2}</p:spPr>)"
            R"(<p:txBody><a:bodyPr wrap="square" lIns="{3}" tIns="0" rIns="{3}" bIns="0" anchor="ctr"/><a:lstStyle/>{4}</p:txBody></p:sp>)",
            ++shapeId_, placeXml(frame), fill, emu(inset), paragraphs);
    }

    std::string shapeOf(const Slide::Caption& caption, const Frame& frame) {
        return textBox(frame, "<a:noFill/>", 0, paragraphXml(caption.paragraph, 12, schemeFill("tx2")));
    }

    std::string shapeOf(const Facts::Fact& fact, const Frame& frame) {
        constexpr double kLargestFigure = 22;
        // A bold digit is about this many times as wide as it is high.
        constexpr double kDigitWidth = 0.62;
        const double size =
            std::min(kLargestFigure, std::floor((frame.width - 20) / (kDigitWidth * toReal(fact.value.size() + 1))));
        return textBox(frame, schemeFill("bg2"), 10,
                       "<a:p>" + runXml(fact.value, size, true, schemeFill("accent1")) + "</a:p>" +
                           paragraphXml({{}, shortened(fact.label, 56)}, 11, schemeFill("tx2")));
    }

    std::string graphicFrame(const std::string& title, const Frame& frame, std::string_view kind,
                             const std::string& content) {
        return fmt::format(
            R"(<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="{0}" name="{1}" descr="{1}"/><p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr><p:xfrm>{2}</p:xfrm>)"
            R"(<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/{3}">{4}</a:graphicData></a:graphic></p:graphicFrame>)",
            ++shapeId_, escapedMarkup(title), placeXml(frame), kind, content);
    }

    std::string cellXml(const Cell& cell, double size, bool bold, bool right) const {
        const auto ground = cell.ground(kLight.paper);
        return fmt::format(
            R"(<a:tc><a:txBody><a:bodyPr/><a:p><a:pPr algn="{}"/>{}{}<a:endParaRPr sz="{:.0f}"/></a:p></a:txBody><a:tcPr marT="38100" marB="38100" marL="76200" marR="76200" anchor="ctr">{}</a:tcPr></a:tc>)",
            right ? "r" : "l", cell.swatch ? runXml("● ", size, false, fillXml(*cell.swatch, document_.accent)) : "",
            runXml(cell.text, size, bold || cell.marked), 100 * size, ground ? fillXml(*ground, document_.accent) : "");
    }

    std::string shapeOf(const Slide::Cells& cells, const Frame& frame) {
        const Grid& grid = cells.grid;
        std::string xml = fmt::format(
            R"(<a:tbl><a:tblPr firstRow="1"><a:tableStyleId>{}</a:tableStyleId></a:tblPr><a:tblGrid>)", kTableStyleId);
        for (const double width : cells.widths) xml += fmt::format(R"(<a:gridCol w="{}"/>)", emu(width));
        xml += "</a:tblGrid>";
        for (std::size_t row = 0; row < cells.heights.size(); ++row) {
            xml += fmt::format(R"(<a:tr h="{}">)", emu(cells.heights[row]));
            for (std::size_t column = 0; column < grid.headers.size(); ++column) {
                const Grid::Header& header = grid.headers[column];
                xml += cellXml(row == 0 ? Cell::words(header.text, header.swatch) : grid.rows[row - 1].cells[column],
                               cells.size, row == 0 || grid.rows[row - 1].strong, grid.holdsNumbers(column));
            }
            xml += "</a:tr>";
        }
        return graphicFrame(grid.title, frame, "table", xml + "</a:tbl>");
    }

    std::string shapeOf(const Figure& figure, const Frame& frame) {
        const std::string chart = fmt::format("charts/chart{}.xml", ++charts_);
        const std::string book = fmt::format("embeddings/data{}.xlsx", charts_);
        package_.addFile("ppt/" + book, toXlsx(chartData(figure), kChartSheet, context_.quiet()));
        package_.addPart("ppt/" + chart, "drawingml.chart", chartXml(figure, frame, document_.accent),
                         {{"package", "../" + book}});
        relations_.emplace_back("chart", "../" + chart);
        return graphicFrame(figure.title, frame, "chart", fmt::format(R"(<c:chart r:id="rId{}"/>)", relations_.size()));
    }

    const Document& document_;
    const RunContext& context_;
    Package package_;
    int charts_ = 0;
    // Of the slide that is being written.
    Relations relations_;
    int shapeId_ = 0;
    bool isTitleSlide_ = false;
};

}  // namespace
}  // namespace pptx

std::string toPptx(const Document& document, const RunContext& context) {
    return pptx::DeckWriter(document, context).write();
}

}  // namespace tessera
