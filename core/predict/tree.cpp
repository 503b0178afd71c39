#include "core/predict/tree.h"

namespace tessera {

std::vector<Tree::Turn> Tree::pathTo(int leaf) const {
    std::vector<Turn> path;
    for (int made = leafCount() - 1; made > 0; --made) {
        const Split& split = splits[made - 1];
        if (leaf != made && leaf != split.leaf) continue;
        path.insert(path.begin(), {split, leaf == made});
        leaf = split.leaf;
    }
    return path;
}

Eigen::MatrixXd Predictor::predict(const Eigen::MatrixXd& points) const {
    const Eigen::MatrixXd exact = values.cast<double>();
    Eigen::MatrixXd sums = exact.row(0).replicate(points.rows(), 1);
    Index first = 1;
    for (const Tree& tree : trees) {
        const Labels leaves = tree.leavesOf(points);
        for (Index part = 0; part < sums.cols(); ++part) {
            for (Index row = 0; row < sums.rows(); ++row) sums(row, part) += exact(first + leaves[row], part);
        }
        first += tree.leafCount();
    }
    if (givesRates) sums = 1 / (1 + (-sums.array()).exp());
    return sums;
}

}  // namespace tessera
