#pragma once

#include "core/report/slides.h"

// The XML of a deck's parts (ECMA-376).
namespace tessera::pptx {

inline constexpr std::string_view kNamespaces =
    R"(xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" )"
    R"(xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" )"
    R"(xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" )"
    R"(xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships")";
inline constexpr std::string_view kTableStyleId = "{7B1D5E52-3C44-4E0A-9A57-7E55E4A00001}";
inline constexpr int kLayoutCount = 5;

/// A length in the format's own units.
Index emu(double points);
/// The offset and the extent of a shape.
std::string placeXml(const Frame& frame);
/// The theme's first accent where it is the document's, so that it follows another theme.
std::string fillXml(Colour colour, Colour accent);
/// A placeholder with these attributes. An empty frame leaves it where the layout has it.
std::string placeholderXml(int id, std::string_view attributes, const Frame& frame, const std::string& paragraphs,
                           std::string_view bodyAndStyles = "<a:bodyPr/><a:lstStyle/>");
std::string slideNumberXml(int id, const Frame& frame = {});
std::string shapeTreeXml(const std::string& shapes, std::string_view name = {});

std::string themeXml(Colour accent);
/// Its relations are the layouts, the theme, and then any logo.
std::string masterXml(const Document& document);
std::string layoutXml(Slide::Layout layout);
std::string tableStylesXml();

/// The figure's numbers, as its chart refers to them on the sheet kChartSheet.
Table chartData(const Figure& figure);
inline const std::string kChartSheet = "Data";
/// Its one relation is the workbook of those numbers.
std::string chartXml(const Figure& figure, const Frame& frame, Colour accent);

}  // namespace tessera::pptx
