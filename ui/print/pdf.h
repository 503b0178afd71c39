#pragma once

#include <QImage>

#include "core/base/context.h"
#include "core/report/document.h"

// A report on A4 pages. These need a QGuiApplication, and may run on any thread.
namespace tessera {

std::string toPdf(const Document& document, const RunContext& context);

/// The pages of the PDF, `width` pixels wide.
std::vector<QImage> previewPages(const Document& document, int width, const RunContext& context);

}  // namespace tessera
