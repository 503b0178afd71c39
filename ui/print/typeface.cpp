#include "ui/print/typeface.h"

#include <QDirIterator>
#include <QFontDatabase>

namespace tessera {

QFont typeface(int pixels) {
    static const QString kFamily = [] {
        for (QDirIterator files(":/fonts"); files.hasNext();) QFontDatabase::addApplicationFont(files.next());
        return QString("InterTabular");
    }();
    QFont font(kFamily);
    font.setPixelSize(pixels);
    return font;
}

}  // namespace tessera
