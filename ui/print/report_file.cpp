#include "ui/print/report_file.h"

#include <QBuffer>
#include <QImageReader>
#include <numeric>

#include "core/report/html.h"
#include "core/report/pptx.h"
#include "core/report/xlsx.h"
#include "ui/print/pdf.h"

namespace tessera {

Document withLogo(Document document) {
    if (document.logo.path.empty()) return document;
    QImageReader reader(QString::fromStdString(document.logo.path));
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    const QImage picture = reader.format() == "png" || reader.format() == "jpeg" ? reader.read() : QImage();
    constexpr int kWidestLogo = 20;
    if (picture.isNull() || picture.width() > kWidestLogo * picture.height()) {
        throw InputError(phrase("The logo \"{}\" is no PNG or JPEG picture that can be read.", document.logo.path),
                         "bad-logo", {{phrase("Choose another"), "report.logo"}});
    }
    QBuffer png;
    QImage scaled = picture.scaledToHeight(kLogoPixels, Qt::SmoothTransformation);
    constexpr int kDotsPerMetre = 3780;  // 96 to the inch
    scaled.setDotsPerMeterX(kDotsPerMetre);
    scaled.setDotsPerMeterY(kDotsPerMetre);
    scaled.save(&png, "png");
    document.logo = {document.logo.path, png.data().toStdString(), toReal(picture.width()) / picture.height()};
    return document;
}

std::string reportBytes(const Document& described, const std::string& path, const RunContext& context) {
    const Document document = withLogo(described);
    const std::string name = lowerCase(path);
    if (name.ends_with(".html") || name.ends_with(".htm")) return toHtml(document);
    if (name.ends_with(".pdf")) return toPdf(document, context);
    if (name.ends_with(".xlsx")) return toXlsx(document, context);
    if (name.ends_with(".pptx")) return toPptx(document, context);
    throw InputError(phrase("A report's name must end in .html, .pdf, .pptx or .xlsx, and \"{}\" does not.", path),
                     "usage");
}

}  // namespace tessera
