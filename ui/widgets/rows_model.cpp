#include "ui/widgets/rows_model.h"

#include <QApplication>
#include <ranges>

#include "ui/session/words.h"
#include "ui/widgets/theme.h"

namespace tessera {

void RowsModel::setRows(Table table, std::shared_ptr<const Rows> rows, std::vector<Colour> colours, NameMap labels) {
    beginResetModel();
    labels_ = std::move(labels);
    table_ = std::move(table);
    rows_ = std::move(rows);
    colours_ = std::move(colours);
    endResetModel();
}

QVariant RowsModel::data(const QModelIndex& index, int role) const {
    const Column& column = table_.columns()[index.column()];
    const Index row = rows_ ? (*rows_)[index.row()] : index.row();
    const bool number = column.type() == ColumnType::Number;
    if (role == Qt::TextAlignmentRole) return alignedFor(number);
    if (role == Qt::BackgroundRole && std::ranges::binary_search(column.spelling().badRows, row))
        return QColor(shadeColour(1, colourOf(QApplication::palette(), QPalette::Base)));
    if (column.isMissing(row)) return {};
    if (role == Qt::DecorationRole && !colours_.empty() && index.column() == 2)
        return swatchIcon(colours_[column.categories().codes[row]]);
    if (role != Qt::DisplayRole && role != kCopyRole) return {};
    const std::string text = column.text(row);
    if (role == kCopyRole) return qt(text);
    if (!number) return qt(text);
    const bool longFraction =
        text.size() > 10 && text.find_first_of(".e") != std::string::npos && column.spelling().ambiguity.empty();
    return qt(longFraction
                  ? fmt::format("{:.{}f}", column.numbers()[row], std::abs(column.numbers()[row]) < 100 ? 5 : 2)
                  : text);
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section >= columnCount({})) return {};
    const Column& column = table_.columns()[section];
    const bool number = column.type() == ColumnType::Number;
    if (role == Qt::TextAlignmentRole) return alignedFor(number);
    if (role == kLongestRole && column.type() == ColumnType::Text) {
        constexpr std::size_t kLevelsMeasured = 1000;
        const auto levels = column.categories().levels | std::views::take(kLevelsMeasured);
        return levels.empty() ? QString() : qt(std::ranges::max(levels, {}, &std::string::size));
    }
    if (role != Qt::DisplayRole && role != kCopyRole) return {};
    const std::string& name = column.name();
    return qt(labels_.contains(name) ? fmt::format("{} ({})", labels_.at(name), name) : name);
}

}  // namespace tessera
