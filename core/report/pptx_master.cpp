#include <cmath>

#include "core/report/pptx_parts.h"

namespace tessera::pptx {
namespace {

constexpr std::string_view kEmptyParagraph = "<a:p><a:endParaRPr/></a:p>";
constexpr Frame kNumberFrame{860, 506, 60, 22};

std::string rgbXml(Colour colour) { return fmt::format(R"(<a:srgbClr val="{:06X}"/>)", colour); }

std::string logoXml(const Document::Logo& logo) {
    constexpr double kHeight = 26;
    constexpr double kWidest = 160;
    const double width = std::min(kWidest, kHeight * logo.aspect);
    return fmt::format(
        R"(<p:pic><p:nvPicPr><p:cNvPr id="9" name="Logo"/><p:cNvPicPr/><p:nvPr userDrawn="1"/></p:nvPicPr>)"
        R"(<p:blipFill><a:blip r:embed="rId{}"/><a:stretch><a:fillRect/></a:stretch></p:blipFill>)"
        R"(<p:spPr><a:xfrm>{}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></p:spPr></p:pic>)",
        kLayoutCount + 2, placeXml({kContentFrame.x, kNumberFrame.y - 2, width, width / logo.aspect}));
}

std::string textStyleXml(int size, std::string_view colour, std::string_view font, std::string_view spacing = {}) {
    return fmt::format(
        R"(<a:lvl1pPr marL="0" indent="0" algn="l">{3}<a:buNone/><a:defRPr sz="{0}00" b="{4}"><a:solidFill><a:schemeClr val="{1}"/></a:solidFill>)"
        R"(<a:latin typeface="+{2}-lt"/></a:defRPr></a:lvl1pPr>)",
        size, colour, font, spacing, toInt(font == "mj"));
}

}  // namespace

Index emu(double points) {
    constexpr double kPerPoint = 12'700;
    return std::lround(kPerPoint * points);
}

std::string placeXml(const Frame& frame) {
    return fmt::format(R"(<a:off x="{}" y="{}"/><a:ext cx="{}" cy="{}"/>)", emu(frame.x), emu(frame.y),
                       emu(frame.width), emu(std::max(1.0, frame.height)));
}

std::string fillXml(Colour colour, Colour accent) {
    return "<a:solidFill>" + (colour == accent ? R"(<a:schemeClr val="accent1"/>)" : rgbXml(colour)) + "</a:solidFill>";
}

std::string placeholderXml(int id, std::string_view attributes, const Frame& frame, const std::string& paragraphs,
                           std::string_view bodyAndStyles) {
    return fmt::format(
        R"(<p:sp><p:nvSpPr><p:cNvPr id="{0}" name="Placeholder {0}"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph {1}/></p:nvPr></p:nvSpPr>)"
        R"(<p:spPr>{2}</p:spPr><p:txBody>{3}{4}</p:txBody></p:sp>)",
        id, attributes,
        frame.width > 0 ? "<a:xfrm>" + placeXml(frame) + R"(</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>)"
                        : "",
        bodyAndStyles, paragraphs.empty() ? kEmptyParagraph : std::string_view(paragraphs));
}

std::string slideNumberXml(int id, const Frame& frame) {
    return placeholderXml(
        id, R"(type="sldNum" sz="quarter" idx="12")", frame,
        R"(<a:p><a:pPr algn="r"/><a:fld id="{7B1D5E52-3C44-4E0A-9A57-7E55E4A00002}" type="slidenum"><a:rPr sz="1000"/><a:t>#</a:t></a:fld></a:p>)");
}

std::string shapeTreeXml(const std::string& shapes, std::string_view name) {
    return fmt::format(
        R"(<p:cSld name="{}"><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>{}</p:spTree></p:cSld>)",
        name, shapes);
}

std::string themeXml(Colour accent) {
    std::string colours;
    for (const auto& [name, colour] : {std::pair<const char*, Colour>("dk1", kLight.ink),
                                       {"lt1", kLight.paper},
                                       {"dk2", kLight.muted},
                                       {"lt2", kLight.ground},
                                       {"accent1", accent},
                                       {"accent2", paletteColour(1)},
                                       {"accent3", paletteColour(2)},
                                       {"accent4", paletteColour(3)},
                                       {"accent5", paletteColour(4)},
                                       {"accent6", paletteColour(5)},
                                       {"hlink", accent},
                                       {"folHlink", kGrey}})
        colours += fmt::format("<a:{0}>{1}</a:{0}>", name, rgbXml(colour));
    // The format wants three of each style.
    const auto thrice = [](const std::string& style) { return style + style + style; };
    const std::string fill = R"(<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>)";
    return fmt::format(
        R"(<a:theme {0} name="Tessera"><a:themeElements><a:clrScheme name="Tessera">{1}</a:clrScheme>)"
        R"(<a:fontScheme name="Tessera"><a:majorFont>{2}</a:majorFont><a:minorFont>{2}</a:minorFont></a:fontScheme>)"
        R"(<a:fmtScheme name="Tessera"><a:fillStyleLst>{3}</a:fillStyleLst><a:lnStyleLst>{4}</a:lnStyleLst>)"
        R"(<a:effectStyleLst>{5}</a:effectStyleLst><a:bgFillStyleLst>{3}</a:bgFillStyleLst></a:fmtScheme></a:themeElements></a:theme>)",
        kNamespaces, colours, R"(<a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/>)", thrice(fill),
        thrice(R"(<a:ln w="9525">)" + fill + "</a:ln>"), thrice("<a:effectStyle><a:effectLst/></a:effectStyle>"));
}

std::string masterXml(const Document& document) {
    // The ids of masters and layouts begin here.
    constexpr Index kFirstId = Index{1} << 31;
    std::string layouts;
    for (int layout = 1; layout <= kLayoutCount; ++layout)
        layouts += fmt::format(R"(<p:sldLayoutId id="{}" r:id="rId{}"/>)", kFirstId + layout, layout);
    const auto body = [](std::string_view anchor) {
        return fmt::format(
            R"(<a:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="{}"><a:normAutofit/></a:bodyPr><a:lstStyle/>)",
            anchor);
    };
    const std::string shapes = placeholderXml(2, R"(type="title")", kTitleFrame, {}, body("ctr")) +
                               placeholderXml(3, R"(type="body" idx="1")", kContentFrame, {}, body("t")) +
                               slideNumberXml(4, kNumberFrame) +
                               (document.logo.png.empty() ? "" : logoXml(document.logo));
    return fmt::format(
        R"(<p:sldMaster {}>{}<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" )"
        R"(accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/><p:sldLayoutIdLst>{}</p:sldLayoutIdLst>)"
        R"(<p:txStyles><p:titleStyle>{}</p:titleStyle><p:bodyStyle>{}</p:bodyStyle><p:otherStyle/></p:txStyles></p:sldMaster>)",
        kNamespaces,
        replaced(shapeTreeXml(shapes), "<p:spTree>",
                 R"(<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg><p:spTree>)"),
        layouts, textStyleXml(22, "accent1", "mj"),
        textStyleXml(18, "tx1", "mn", R"(<a:spcAft><a:spcPct val="70000"/></a:spcAft>)"));
}

std::string layoutXml(Slide::Layout layout) {
    constexpr Frame kLargeTitle{80, 150, 800, 130};
    constexpr Frame kSubtitle{80, 296, 800, 80};
    constexpr Frame kLeft{kContentFrame.x, kContentFrame.y, 428, kContentFrame.height};
    constexpr Frame kRight{492, kContentFrame.y, 428, kContentFrame.height};
    constexpr std::string_view kLarge =
        R"(<a:bodyPr anchor="b"/><a:lstStyle><a:lvl1pPr><a:defRPr sz="4000"/></a:lvl1pPr></a:lstStyle>)";
    const std::string title = placeholderXml(2, R"(type="title")", kTitleFrame, {}) + slideNumberXml(5, kNumberFrame);
    const std::array<std::tuple<const char*, const char*, std::string>, kLayoutCount> layouts{
        {{"title", "Title Slide",
          placeholderXml(2, R"(type="ctrTitle")", kLargeTitle, {}, kLarge) +
              placeholderXml(3, R"(type="subTitle" idx="1")", kSubtitle, {})},
         {"obj", "Title and Content", title + placeholderXml(3, R"(idx="1")", kContentFrame, {})},
         {"twoObj", "Two Content",
          title + placeholderXml(3, R"(idx="1")", kLeft, {}) + placeholderXml(4, R"(idx="2")", kRight, {})},
         {"titleOnly", "Title Only", title},
         {"secHead", "Section Header",
          placeholderXml(2, R"(type="title")", kLargeTitle, {}, kLarge) + slideNumberXml(5, kNumberFrame)}}};
    const auto& [type, name, shapes] = layouts[toInt(layout)];
    return fmt::format(
        R"(<p:sldLayout {} type="{}" preserve="1">{}<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:sldLayout>)",
        kNamespaces, type, shapeTreeXml(shapes, name));
}

std::string tableStylesXml() {
    const auto rule = [](std::string_view side, std::string_view colour) {
        return fmt::format(
            R"(<a:{0}><a:ln w="12700"><a:solidFill><a:schemeClr val="{1}"/></a:solidFill></a:ln></a:{0}>)", side,
            colour);
    };
    return fmt::format(
        R"(<a:tblStyleLst {0} def="{1}"><a:tblStyle styleId="{1}" styleName="Tessera"><a:wholeTbl>)"
        R"(<a:tcTxStyle><a:fontRef idx="minor"/><a:schemeClr val="tx1"/></a:tcTxStyle><a:tcStyle><a:tcBdr>{2}{3}</a:tcBdr><a:fill><a:noFill/></a:fill></a:tcStyle></a:wholeTbl>)"
        R"(<a:firstRow><a:tcTxStyle b="on"><a:fontRef idx="minor"/><a:schemeClr val="tx1"/></a:tcTxStyle><a:tcStyle><a:tcBdr>{4}</a:tcBdr></a:tcStyle></a:firstRow></a:tblStyle></a:tblStyleLst>)",
        kNamespaces, kTableStyleId, rule("bottom", "bg2"), rule("insideH", "bg2"), rule("bottom", "accent1"));
}

}  // namespace tessera::pptx
