#include "ui/print/report_file.h"

#include <numeric>

#include "core/report/html.h"
#include "core/report/xlsx.h"
#include "ui/print/pdf.h"

namespace tessera {

std::string reportBytes(const Document& document, const std::string& path, const RunContext& context) {
    const std::string name = lowerCase(path);
    if (name.ends_with(".html") || name.ends_with(".htm")) return toHtml(document);
    if (name.ends_with(".pdf")) return toPdf(document, context);
    if (name.ends_with(".xlsx")) return toXlsx(document, context);
    throw InputError(phrase("A report's name must end in .html, .pdf or .xlsx, and \"{}\" does not.", path), "usage");
}

}  // namespace tessera
