#include "ui/widgets/theme.h"

#include <QApplication>
#include <QPainter>
#include <QPlainTextEdit>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

#include "ui/session/words.h"

namespace tessera {

namespace {

/// Fusion outlines fields in a shade darker than the window, which cannot be seen on a dark one.
class OutlinedStyle : public QProxyStyle {
public:
    OutlinedStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        const bool textBox = element == PE_Frame && qobject_cast<const QPlainTextEdit*>(widget) != nullptr;
        if (element == PE_IndicatorCheckBox || element == PE_FrameLineEdit || textBox) outline(option, painter);
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
        if (control == CC_SpinBox) outline(option, painter);
    }

private:
    static void outline(const QStyleOption* option, QPainter* painter) {
        if (option->state.testFlag(State_HasFocus)) return;
        painter->save();
        painter->setPen(QColor(blended(colourOf(option->palette, QPalette::Base), kGrey, 0.7)));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

}  // namespace

void applyTheme(bool dark) {
    const Colour window = dark ? 0x1B1E25 : 0xF1F3F6;
    const Colour paper = dark ? 0x262A33 : 0xFFFFFF;
    const Colour ink = dark ? 0xE6E8EC : 0x1F2430;
    const Colour muted = blended(paper, ink, 0.68);
    QPalette palette(QColor(dark ? 0x343945 : 0xF7F8FA), QColor(window));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, QColor(ink));
        palette.setColor(QPalette::Disabled, role, QColor(blended(paper, ink, 0.4)));
    }
    for (const auto& [role, colour] : {std::pair(QPalette::Base, paper),
                                       {QPalette::ToolTipBase, paper},
                                       {QPalette::AlternateBase, blended(paper, ink, 0.03)},
                                       {QPalette::Highlight, kAccent},
                                       {QPalette::HighlightedText, 0xFFFFFF},
                                       {QPalette::PlaceholderText, muted},
                                       {QPalette::Link, dark ? 0x7FB0FF : kAccent}}) {
        palette.setColor(role, QColor(colour));
    }
    QApplication::setStyle(new OutlinedStyle);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    qApp->setStyleSheet(
        qt(fmt::format(R"(
        QLabel[look="title"] {{ font-size: 17pt; font-weight: 600; }}
        QLabel[look="heading"] {{ font-weight: 600; }}
        QLabel[look="muted"] {{ color: {muted}; }}
        QLabel[look="info"], QLabel[look="warning"] {{ background: {info}; border-left: 3px solid {accent}; padding: 5px 8px; }}
        QLabel[look="warning"] {{ background: {warning}; border-color: {warm}; }}
        QFrame[look="card"] {{ background: {paper}; border: 1px solid {line}; border-radius: 6px; }}
        QPushButton[look="primary"] {{ background: {accent}; color: white; font-weight: 600; border: 2px solid {accent}; border-radius: 4px; padding: 4px 20px; }}
        QPushButton[look="primary"]:focus {{ border-color: {ink}; }}
        QPushButton[look="primary"]:disabled {{ background: {line}; border-color: {line}; color: {muted}; }}
        QTabBar#flow::tab {{ padding: 8px 16px; border: none; border-bottom: 3px solid transparent; color: {muted}; font-weight: 600; }}
        QTabBar#flow::tab:selected {{ color: {ink}; border-color: {accent}; }})",
                       fmt::arg("muted", hexColour(muted)), fmt::arg("paper", hexColour(paper)),
                       fmt::arg("ink", hexColour(ink)), fmt::arg("accent", hexColour(kAccent)),
                       fmt::arg("warm", hexColour(kWarm)), fmt::arg("line", hexColour(blended(paper, ink, 0.15))),
                       fmt::arg("info", hexColour(blended(paper, kAccent, 0.1))),
                       fmt::arg("warning", hexColour(blended(paper, kWarm, 0.16))))));
}

QIcon swatchIcon(Colour colour) {
    QPixmap pixmap(48, 48);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(colour));
    painter.drawEllipse(8, 8, 32, 32);
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

}  // namespace tessera
