#include "ui/window/start_page.h"

#include <QDateTime>
#include <QFileInfo>

namespace tessera {

QWidget* startPage(const StartActions& actions, const QStringList& recentFiles, const QStringList& unsavedWork) {
    auto* icon = new QLabel;
    icon->setPixmap(QIcon(":/icons/tessera.png").pixmap(56, 56));
    std::vector<Piece> parts{
        {},
        row({icon,
             {column({label(say("Who are your customers?"), "title"),
                      label(say("Open a file, press Run, and get named segments that you can trust and explain."),
                            "muted")}),
              1}})};
    for (const QString& path : unsavedWork.first(std::min<qsizetype>(2, unsavedWork.size()))) {
        auto* offer = new QWidget;
        const auto discard = [path, offer] {
            QFile::remove(path);
            offer->hide();
        };
        fill(*offer, {row({{label(say("Work from {} was not saved.",
                                      QFileInfo(path).lastModified().toString("d MMM HH:mm").toStdString()),
                                  "warning"),
                            1},
                           button(say("Recover"), "recover", [path, actions] { actions.recover(path); }),
                           button(say("Discard"), "discard", discard)})});
        parts.emplace_back(offer);
    }
    parts.emplace_back(card({label(say("Your own data"), "heading"),
                             label(say("A table of customers or of order lines, as CSV or Excel, or a Tessera project. "
                                       "You can also drop it on this window."),
                                   "muted"),
                             row({button(say("Open a file…"), "open", actions.browse, "primary"),
                                  button(say("Read a database…"), "database", actions.connectDatabase),
                                  {}})}));
    std::vector<Piece> samples;
    for (const Example& example : examples())
        samples.emplace_back(button(qt(translated(example.label)), example.key.c_str(),
                                    [&example, actions] { actions.tryExample(example); }));
    parts.emplace_back(card({label(say("Or try a synthetic example"), "heading"), row(samples)}));
    std::vector<Piece> recent{label(say("Recent"), "heading")};
    for (const QString& path : recentFiles.first(std::min<qsizetype>(4, recentFiles.size()))) {
        QPushButton* entry =
            button(QFileInfo(path).fileName().replace('&', "&&"), "recent", [path, actions] { actions.open(path); });
        entry->setFlat(true);
        entry->setToolTip(asMarkup(path.toStdString()));
        recent.emplace_back(row({entry, {}}));
    }
    parts.emplace_back(card(recent)).widget->setHidden(recentFiles.isEmpty());
    parts.emplace_back();
    QWidget* middle = column(parts);
    middle->setFixedWidth(860);
    return row({{}, middle, {}});
}

}  // namespace tessera
