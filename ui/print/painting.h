#pragma once

#include <QPainter>

#include "core/report/drawing.h"

namespace tessera {

/// With its top left corner at `corner`.
void paintDrawing(QPainter& painter, const Drawing& drawing, QPointF corner = {});

}  // namespace tessera
