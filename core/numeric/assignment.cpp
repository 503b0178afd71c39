#include "core/numeric/assignment.h"

namespace tessera {
namespace {

/// Shortest augmenting paths, for no more rows than columns. Gives each column's row.
Labels matchColumns(const Eigen::MatrixXd& gain) {
    const int columns = toInt(gain.cols());
    // One more column, which stands for the row being added.
    Labels owner(columns + 1, kNoLabel);
    std::vector<double> rowPrice(gain.rows());
    std::vector<double> columnPrice(columns + 1);
    for (int added = 0; added < gain.rows(); ++added) {
        std::vector<double> slack(columns, kInfinity);
        Rows cameFrom(columns);
        std::vector<bool> reached(columns + 1);
        int at = columns;
        for (owner[at] = added; owner[at] != kNoLabel;) {
            reached[at] = true;
            int next = -1;
            for (int column = 0; column < columns; ++column) {
                if (reached[column]) continue;
                const double cost = -gain(owner[at], column) - rowPrice[owner[at]] - columnPrice[column];
                if (cost < slack[column]) {
                    slack[column] = cost;
                    cameFrom[column] = at;
                }
                if (next < 0 || slack[column] < slack[next]) next = column;
            }
            const double step = slack[next];
            for (int column = 0; column <= columns; ++column) {
                if (reached[column]) {
                    rowPrice[owner[column]] += step;
                    columnPrice[column] -= step;
                } else {
                    slack[column] -= step;
                }
            }
            at = next;
        }
        for (; at != columns; at = cameFrom[at]) owner[at] = owner[cameFrom[at]];
    }
    owner.pop_back();
    return owner;
}

}  // namespace

Labels bestMatching(const Eigen::MatrixXd& gain) {
    if (gain.rows() > gain.cols()) return matchColumns(gain.transpose());
    const Labels owners = matchColumns(gain);
    Labels matches(gain.rows(), kNoLabel);
    for (int column = 0; column < countOf(owners); ++column) {
        if (owners[column] != kNoLabel) matches[owners[column]] = column;
    }
    return matches;
}

}  // namespace tessera
