#pragma once

#include <QImage>
#include <QWidget>
#include <functional>
#include <string>

namespace tessera {

/// Gives a widget a menu that copies its picture, or saves it as PNG or SVG.
void addPictureActions(QWidget& widget, const std::function<QImage()>& picture,
                       const std::function<std::string()>& svg);

}  // namespace tessera
