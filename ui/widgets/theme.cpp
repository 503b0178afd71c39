#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>
#include <map>

#include "ui/print/typeface.h"
#include "ui/session/words.h"

namespace tessera {

namespace {

constexpr int kBodyPixels = 13;

/// What a style sheet cannot say.
class PlainStyle : public QProxyStyle {
public:
    PlainStyle() : QProxyStyle("Fusion") {}

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        // Item views pad their text by this, and one more.
        if (metric == PM_FocusFrameHMargin && qobject_cast<const QAbstractItemView*>(widget) != nullptr)
            return kCellMargin - 1;
        return QProxyStyle::pixelMetric(metric, option, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
    }

    QIcon standardIcon(StandardPixmap standard, const QStyleOption* option, const QWidget* widget) const override {
        static const std::map<StandardPixmap, QString> kIcons{{SP_MessageBoxQuestion, "question"},
                                                              {SP_MessageBoxWarning, "warning"},
                                                              {SP_MessageBoxCritical, "warning"},
                                                              {SP_LineEditClearButton, "clear"},
                                                              {SP_ArrowBack, "left"},
                                                              {SP_ArrowForward, "right"},
                                                              {SP_FileDialogToParent, "up"},
                                                              {SP_FileDialogNewFolder, "folder"},
                                                              {SP_DirIcon, "folder"},
                                                              {SP_FileIcon, "file"}};
        return kIcons.contains(standard) ? QIcon(":/icons/" + kIcons.at(standard) + ".png")
                                         : QProxyStyle::standardIcon(standard, option, widget);
    }
};

QPalette paletteOf(const Scheme& theme) {
    QPalette palette{QColor(theme.paper), QColor(theme.ground)};
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, QColor(theme.ink));
        palette.setColor(QPalette::Disabled, role, QColor(blended(theme.paper, theme.ink, 0.4)));
    }
    for (const auto& [role, colour] : {std::pair(QPalette::Base, theme.paper),
                                       {QPalette::ToolTipBase, theme.paper},
                                       {QPalette::AlternateBase, blended(theme.paper, theme.ground, 0.6)},
                                       {QPalette::Highlight, blended(theme.paper, kAccent, 0.25)},
                                       {QPalette::PlaceholderText, theme.muted},
                                       {QPalette::Link, theme.link}}) {
        palette.setColor(role, QColor(colour));
    }
    return palette;
}

QString styleSheetOf(const Scheme& theme) {
    QFile file(":/window.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = file.readAll();
    for (const auto& [word, colour] : {std::pair("@paper", theme.paper),
                                       {"@ink", theme.ink},
                                       {"@muted", theme.muted},
                                       {"@line", theme.line},
                                       {"@link", theme.link},
                                       {"@accent", kAccent},
                                       {"@warm", kWarm},
                                       {"@edge", blended(theme.line, theme.muted, 0.25)},
                                       {"@tint", blended(theme.paper, kAccent, 0.12)},
                                       {"@caution", blended(theme.paper, kWarm, 0.18)}})
        sheet.replace(word, qt(hexColour(colour)));
    return sheet;
}

}  // namespace

void applyTheme(bool dark) {
    const Scheme& theme = dark ? kDark : kLight;
    // A style sheet keeps the palette that each widget had when it was set.
    qApp->setStyleSheet({});
    QApplication::setStyle(new PlainStyle);
    QApplication::setPalette(paletteOf(theme));
    QToolTip::setPalette(paletteOf(theme));
    qApp->setStyleSheet(styleSheetOf(theme));
    // Last, since each change of style brings back the system's own fonts for lists and menus.
    QApplication::setFont(typeface(kBodyPixels));
}

QIcon swatchIcon(Colour colour, bool hollow) {
    QPixmap pixmap(48, 48);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(colour), 6));
    if (!hollow) painter.setBrush(QColor(colour));
    painter.drawEllipse(11, 11, 26, 26);
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

}  // namespace tessera
