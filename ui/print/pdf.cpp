#include "ui/print/pdf.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextLayout>
#include <numeric>

#include "ui/print/painting.h"
#include "ui/print/typeface.h"

namespace tessera {
namespace {

// A4, at 96 units to the inch.
constexpr QSizeF kPage(794, 1123);
constexpr double kMargin = 52;
constexpr double kTextWidth = kPage.width() - 2 * kMargin;
constexpr double kBottom = kPage.height() - 64;
constexpr double kSmallestFigure = 230;
constexpr double kFigureHeading = 66;
constexpr std::size_t kFewestForContents = 3;

/// Lays blocks out from the top of a page down, and turns the page where the next piece would not fit.
class PageFlow {
public:
    PageFlow(QPainter& painter, std::function<void()> turnPage, const RunContext& context)
        : painter_(painter), turnPage_(std::move(turnPage)), context_(context) {}

    /// `starts` are the sections' pages, for the contents. Gives those that they came to lie on.
    Rows paint(const Document& document, const Rows& starts) {
        footer_ = document.title;
        accent_ = document.accent;
        addTitle(document);
        Rows pages;
        const Section* before = nullptr;
        for (const Section& section : document.sections) {
            const bool turnsPage =
                before != nullptr && (before->role != section.role || section.role == Section::Role::Portrait);
            if (pages.size() == 1 && document.sections.size() > kFewestForContents) addContents(document, starts);
            if (before != nullptr) makeRoom(turnsPage ? kPage.height() : roomToBegin(section));
            if (before != nullptr && y_ > kMargin) y_ += 20;
            pages.push_back(page_);
            if (section.swatch) dot({kMargin + 8, y_ + 13}, 8, *section.swatch);
            y_ += text(section.fullTitle(), {20, true},
                       QRectF(kMargin + (section.swatch ? 24 : 0), y_, kTextWidth - 24, 0), true) +
                  10;
            for (const ReportBlock& block : section.blocks) {
                // A portrait's last chart only repeats its table.
                if (section.role == Section::Role::Portrait && std::holds_alternative<Figure>(block) &&
                    kBottom - y_ < kSmallestFigure + kFigureHeading)
                    continue;
                std::visit([&](const auto& content) { this->add(content); }, block);
            }
            before = &section;
        }
        finishPage();
        return pages;
    }

private:
    struct Look {
        int size = 13;
        bool bold = false;
        Colour colour = kLight.ink;
        Qt::Alignment alignment = Qt::AlignLeft;
    };

    static QFont fontOf(const Look& look) {
        QFont font = typeface(look.size);
        font.setBold(look.bold);
        font.setHintingPreference(QFont::PreferNoHinting);
        return font;
    }

    /// The least height at which a figure is still drawn on the page where it begins.
    static double leastHeight(const Figure& figure) {
        constexpr double kMostShrinking = 0.6;
        const double shrunk =
            std::holds_alternative<RadarChart>(figure.chart) ? 0 : kMostShrinking * preferredHeight(figure);
        return std::min<double>(preferredHeight(figure), std::max(kSmallestFigure, shrunk));
    }

    /// So that a section's title is never the last thing on its page.
    static double roomToBegin(const Section& section) {
        constexpr double kTitle = 60;
        constexpr double kTopOfTable = 270;
        const auto* figure = section.blocks.empty() ? nullptr : std::get_if<Figure>(section.blocks.data());
        return kTitle + (figure != nullptr ? kFigureHeading + leastHeight(*figure) : kTopOfTable);
    }

    /// Gives the height. The first `lead` bytes are bold.
    double text(const std::string& words, const Look& look, const QRectF& box, bool draw, std::size_t lead = 0) {
        QTextLayout layout(QString::fromStdString(words), fontOf(look), painter_.device());
        QTextOption option(look.alignment);
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        layout.setTextOption(option);
        QTextCharFormat bold;
        bold.setFontWeight(QFont::Bold);
        layout.setFormats({{0, toInt(QString::fromStdString(words.substr(0, lead)).size()), bold}});
        double height = 0;
        layout.beginLayout();
        for (QTextLine line; (line = layout.createLine()).isValid(); height += 1.38 * look.size) {
            line.setLineWidth(box.width());
            line.setPosition({0, height});
        }
        layout.endLayout();
        painter_.setPen(QColor(look.colour));
        if (draw) layout.draw(&painter_, box.topLeft());
        return height;
    }

    void write(const std::string& words, const Look& look, double gap = 4, std::size_t lead = 0) {
        if (words.empty()) return;
        makeRoom(text(words, look, {0, 0, kTextWidth, 0}, false, lead));
        y_ += text(words, look, {kMargin, y_, kTextWidth, 0}, true, lead) + gap;
    }

    void dot(QPointF centre, double radius, Colour colour) {
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(QColor(colour));
        painter_.drawEllipse(centre, radius, radius);
    }

    void addTitle(const Document& document) {
        constexpr double kLogoHeight = 48;
        const double width =
            document.logo.png.empty() ? 0 : std::min(kTextWidth / 3, kLogoHeight * document.logo.aspect);
        if (width > 0)
            painter_.drawImage(QRectF(kMargin + kTextWidth - width, y_, width, width / document.logo.aspect),
                               QImage::fromData(QByteArray::fromStdString(document.logo.png)));
        const QRectF box(kMargin, 0, kTextWidth - width - 12, 0);
        y_ += text(document.title, {26, true, accent_}, box.translated(0, y_), true) + 4;
        y_ += text(document.byline(), {12, false, kLight.muted}, box.translated(0, y_), true) + 14;
    }

    void addContents(const Document& document, const Rows& starts) {
        constexpr double kLine = 17;
        constexpr double kColumn = kTextWidth / 2;
        const int lines = countOf(document.sections) / 2;
        heading(phrase("Contents"), {}, kLine * lines);
        for (int s = 1; s < countOf(document.sections); ++s) {
            const int side = (s - 1) / lines;
            const QRectF box(kMargin + side * kColumn, y_ + kLine * ((s - 1) % lines), kColumn - 24, 0);
            text(shortened(document.sections[s].fullTitle(), 50), {11}, box, true);
            if (!starts.empty()) text(std::to_string(starts[s]), {11, false, kLight.muted, Qt::AlignRight}, box, true);
        }
        y_ += kLine * lines;
    }

    void finishPage() {
        const QRectF line(kMargin, kPage.height() - 44, kTextWidth, 0);
        text(shortened(footer_, 80), {10, false, kLight.muted}, line, true);
        text(phrase("Page {}", page_), {10, false, kLight.muted, Qt::AlignRight}, line, true);
    }

    void newPage() {
        context_.checkStop();
        finishPage();
        turnPage_();
        ++page_;
        y_ = kMargin;
    }

    void makeRoom(double height) {
        if (y_ + height > kBottom && y_ > kMargin) newPage();
    }

    /// Stays with the first `following` of its content.
    void heading(const std::string& title, const std::string& caption, double following) {
        y_ += 10;
        makeRoom(24 + text(caption, {11}, {0, 0, kTextWidth, 0}, false) + following);
        write(title, {14, true}, 2);
        write(caption, {11, false, kLight.muted});
    }

    void add(const Paragraph& paragraph) {
        write(paragraph.lead.empty() ? paragraph.text : paragraph.lead + " " + paragraph.text, {}, 7,
              paragraph.lead.size());
    }

    void add(const Notice& notice) {
        const double height = text(notice.text, {12}, {0, 0, kTextWidth - 24, 0}, false) + 10;
        makeRoom(height + 6);
        painter_.fillRect(QRectF(kMargin, y_ += 6, kTextWidth, height), QColor(kLight.ground));
        painter_.fillRect(QRectF(kMargin, y_, 3, height),
                          QColor(notice.level == Notice::Level::Warning ? kWarm : accent_));
        y_ += text(notice.text, {12}, {kMargin + 14, y_ + 5, kTextWidth - 24, 0}, true) + 12;
    }

    void add(const Facts& facts) {
        const double width = (kTextWidth + 10) / toReal(facts.facts.size());
        QRectF box(kMargin, y_, width - 10, 62);
        for (const Facts::Fact& fact : facts.facts) {
            painter_.fillRect(box, QColor(kLight.ground));
            Look figure{18, true, fact.warns ? kWarm : accent_};
            while (figure.size > kCellSize &&
                   text(fact.value, figure, box.adjusted(10, 0, -4, 0), false) > 2 * figure.size)
                --figure.size;
            text(fact.value, figure, box.adjusted(10, 7, 0, 0), true);
            text(shortened(fact.label, 44), {10, false, kLight.muted}, box.adjusted(10, 31, -4, 0), true);
            box.translate(width, 0);
        }
        y_ += 72;
    }

    void add(const Figure& figure) {
        // It shrinks somewhat, sooner than leave the rest of a page empty.
        const double room = kBottom - y_ - kFigureHeading;
        const int height =
            room >= leastHeight(figure) ? std::min(toInt(room), preferredHeight(figure)) : preferredHeight(figure);
        heading(figure.title, figure.caption, height);
        paintDrawing(painter_, drawingOf(figure, {toInt(kTextWidth), height}), {kMargin, y_});
        y_ += height + 4;
    }

    /// What a column needs so that no number and no word of its header breaks.
    double leastWidth(const Grid& grid, std::size_t column) const {
        const QFontMetricsF metrics(fontOf({kCellSize, true}), painter_.device());
        const auto widthOf = [&](const std::string& words) {
            return metrics.horizontalAdvance(QString::fromStdString(words));
        };
        double width = 0;
        for (const std::string& word : split(grid.headers[column].text, ' '))
            width = std::max(width, std::min(110.0, widthOf(word)));
        for (const Grid::Row& row : grid.rows)
            width = std::max(width, std::min(column == 0 || grid.headers.size() < kFewColumns ? 190.0 : 110.0,
                                             widthOf(row.cells[column].text) + (row.cells[column].swatch ? 13 : 0)));
        return width + 11;
    }

    /// A table too wide for the page goes on in another, which repeats its first column.
    void add(const Grid& grid) {
        heading(grid.title, grid.caption, std::min(200.0, 50 + 22.0 * toReal(grid.rows.size())));
        for (std::size_t next = 1; next < grid.headers.size(); y_ += 10) {
            std::vector<std::size_t> columns{0};
            std::vector<double> widths{leastWidth(grid, 0)};
            const auto used = [&] { return std::reduce(widths.begin(), widths.end()); };
            for (; next < grid.headers.size() && (columns.size() == 1 || used() + leastWidth(grid, next) <= kTextWidth);
                 ++next) {
                columns.push_back(next);
                widths.push_back(leastWidth(grid, next));
            }
            const double spare = (kTextWidth - used()) / toReal(widths.size() + 2);
            if (grid.headers[columns.back()].isProse) {
                widths.back() += kTextWidth - used();
            } else {
                for (double& width : widths) width += spare;
                widths[0] += 2 * spare;
            }
            addColumns(grid, columns, widths);
        }
    }

    void addColumns(const Grid& grid, const std::vector<std::size_t>& columns, const std::vector<double>& widths) {
        Grid::Row header{.strong = true};
        for (const Grid::Header& name : grid.headers) header.cells.push_back(Cell::words(name.text));
        const auto row = [&](const Grid::Row& cells, double height) {
            double tallest = 0;
            QRectF box(kMargin, y_, 0, height);
            for (std::size_t i = 0; i < columns.size(); ++i) {
                const Cell& cell = cells.cells[columns[i]];
                box = {box.right(), y_, widths[i], height};
                if (const auto ground = cell.ground(kLight.paper); ground && height > 0)
                    painter_.fillRect(box, QColor(*ground));
                if (const auto swatch = grid.headers[columns[i]].swatch; swatch && height > 0 && &cells == &header)
                    painter_.fillRect(box.adjusted(1, height - 3, -1, 0), QColor(*swatch));
                if (cell.swatch && height > 0) dot({box.left() + 8, y_ + 10.5}, 4, *cell.swatch);
                const Look look{kCellSize, cells.strong || cell.marked, kLight.ink,
                                grid.holdsNumbers(columns[i]) ? Qt::AlignRight : Qt::AlignLeft};
                tallest = std::max(tallest, text(shortened(cell.text, 600), look,
                                                 box.adjusted(cell.swatch ? 17 : 4, 4, -4, 0), height > 0) +
                                                7);
            }
            if (height > 0)
                painter_.fillRect(QRectF(kMargin, y_ += height, kTextWidth, 0.6),
                                  QColor(&cells == &header ? kGrey : kLight.line));
            return tallest;
        };
        makeRoom(row(header, 0) + 44);
        row(header, row(header, 0) + 2);
        for (const Grid::Row& cells : grid.rows) {
            const double height = row(cells, 0);
            if (y_ + height > kBottom) {
                newPage();
                row(header, row(header, 0) + 2);
            }
            row(cells, height);
        }
    }

    static constexpr int kCellSize = 10;
    static constexpr std::size_t kFewColumns = 7;

    QPainter& painter_;
    std::function<void()> turnPage_;
    const RunContext& context_;
    std::string footer_;
    Colour accent_ = kAccent;
    int page_ = 1;
    double y_ = kMargin;
};

/// By laying the document out once without keeping the pages.
Rows startsOfSections(const Document& document, const RunContext& context) {
    QImage nothing(1, 1, QImage::Format_RGB32);
    QPainter painter(&nothing);
    return PageFlow(painter, [] {}, context).paint(document, {});
}

}  // namespace

std::string toPdf(const Document& document, const RunContext& context) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setPageLayout(QPageLayout(QPageSize(QPageSize::A4), QPageLayout::Portrait, {}));
    writer.setResolution(96);
    writer.setTitle(QString::fromStdString(document.title));
    writer.setCreator("Tessera");
    QPainter painter(&writer);
    PageFlow(painter, [&] { writer.newPage(); }, context).paint(document, startsOfSections(document, context));
    painter.end();
    return buffer.data().toStdString();
}

std::vector<QImage> previewPages(const Document& document, int width, const RunContext& context) {
    std::vector<QImage> pages;
    QPainter painter;
    const auto turnPage = [&] {
        if (painter.isActive()) painter.end();
        pages.emplace_back((kPage * width / kPage.width()).toSize(), QImage::Format_RGB32).fill(Qt::white);
        painter.begin(&pages.back());
        painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
        painter.scale(width / kPage.width(), width / kPage.width());
    };
    turnPage();
    PageFlow(painter, turnPage, context).paint(document, startsOfSections(document, context));
    painter.end();
    return pages;
}

}  // namespace tessera
