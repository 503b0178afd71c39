#include "ui/print/typeface.h"

#include <QCoreApplication>
#include <QDirIterator>
#include <QFontDatabase>

namespace tessera {

QFont typeface(int pixels) {
    static const QString kFamily = [] {
        // On Windows a PDF can embed only a font that lies in a file, so that package has copies beside the program.
        const QDir beside(QCoreApplication::applicationDirPath() + "/fonts");
        for (QDirIterator files(beside.exists() ? beside.path() : ":/fonts", {"Inter-*"}); files.hasNext();)
            QFontDatabase::addApplicationFont(files.next());
        return QString("InterTabular");
    }();
    QFont font(kFamily);
    font.setPixelSize(pixels);
    return font;
}

}  // namespace tessera
