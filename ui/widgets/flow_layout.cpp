#include "ui/widgets/flow_layout.h"

#include <QLayout>
#include <span>

#include "core/base/parallel.h"
#include "ui/widgets/theme.h"

namespace tessera {
namespace {

class FlowLayout : public QLayout {
public:
    /// With a `tileWidth` of 0, each item has its own width.
    FlowLayout(QWidget* parent, int tileWidth) : QLayout(parent), tileWidth_(tileWidth) { setContentsMargins({}); }

    void addItem(QLayoutItem* item) override { items_.emplace_back(item); }
    int count() const override { return countOf(items_); }
    QLayoutItem* itemAt(int place) const override { return place < count() ? items_[place].get() : nullptr; }
    QLayoutItem* takeAt(int place) override {
        if (place >= count()) return nullptr;
        QLayoutItem* item = items_[place].release();
        items_.erase(items_.begin() + place);
        return item;
    }

    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return items_.empty() ? 0 : boxesIn(width).back().bottom() + 1; }
    QSize minimumSize() const override { return {tileWidth_, 0}; }
    QSize sizeHint() const override { return {tileWidth_, items_.empty() ? 0 : items_[0]->sizeHint().height()}; }

    void setGeometry(const QRect& area) override {
        QLayout::setGeometry(area);
        const auto boxes = boxesIn(area.width());
        for (int place = 0; place < count(); ++place)
            items_[place]->setGeometry(boxes[place].translated(area.topLeft()));
    }

private:
    std::vector<int> widthsIn(int width) const {
        std::vector<int> widths;
        if (tileWidth_ == 0) {
            for (const auto& item : items_) widths.push_back(std::min(width, item->sizeHint().width()));
            return widths;
        }
        const int most = std::max(1, (width + kSpacing) / (tileWidth_ + kSpacing));
        for (Index rows = blockCount(count(), most); rows > 0; --rows) {
            const auto tiles = blockCount(count() - countOf(widths), rows);
            widths.insert(widths.end(), tiles, toInt((width + kSpacing) / tiles) - kSpacing);
        }
        return widths;
    }

    std::vector<QRect> boxesIn(int width) const {
        const int gap = tileWidth_ == 0 ? 0 : kSpacing;
        const std::vector<int> widths = widthsIn(width);
        std::vector<QRect> boxes;
        for (int top = 0; countOf(boxes) < count(); top = boxes.back().bottom() + 1 + gap) {
            const std::size_t first = boxes.size();
            int height = 0;
            for (int left = 0; countOf(boxes) < count() && (left == 0 || left + widths[boxes.size()] <= width);) {
                const QLayoutItem& item = *items_[boxes.size()];
                const int own = widths[boxes.size()];
                height =
                    std::max(height, item.hasHeightForWidth() ? item.heightForWidth(own) : item.sizeHint().height());
                boxes.emplace_back(left, top, own, 0);
                left += std::max(1, own + gap);
            }
            for (QRect& box : std::span(boxes).subspan(first)) box.setHeight(height);
        }
        return boxes;
    }

    int tileWidth_;
    std::vector<std::unique_ptr<QLayoutItem>> items_;
};

}  // namespace

QWidget* tiled(const std::vector<Piece>& pieces, int leastWidth) {
    auto* whole = new QWidget;
    auto* layout = new FlowLayout(whole, leastWidth);
    for (const Piece& piece : pieces) layout->addWidget(piece.widget);
    return whole;
}

QWidget* flowing(const std::vector<Piece>& pieces) { return tiled(pieces, 0); }

}  // namespace tessera
