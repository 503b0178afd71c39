#include "core/numeric/transfer_cut.h"

#include <Spectra/SymEigsSolver.h>

#include <Eigen/SparseCore>

#include "core/base/disjoint_sets.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/numeric/dense.h"

namespace tessera {
namespace {

double strengthOf(std::span<const Links::Link> links) {
    double sum = 1e-30;
    for (const auto& link : links) sum += link.strength;
    return sum;
}

/// How strongly the objects tie each two anchors together.
Eigen::MatrixXf anchorGraph(const Links& links, Weights weights, const RunContext& context) {
    limits::requireMemory(16 * toReal(links.anchors) * links.anchors, phrase("The graph of clusters"));
    Eigen::MatrixXf graph = Eigen::MatrixXf::Zero(links.anchors, links.anchors);
    for (Index object = 0; object < std::ssize(links.ends); ++object) {
        if (object % 256 == 0) context.checkStop();
        const auto own = links.of(object);
        const auto scale = static_cast<float>(weightOf(weights, object) / strengthOf(own));
        for (const auto& a : own) {
            for (const auto& b : own) graph(b.anchor, a.anchor) += scale * a.strength * b.strength;
        }
    }
    return graph;
}

/// A power of the normalised graph, without its components' known eigenvectors. The power spreads out eigenvalues that
/// crowd near 1; the known ones go because Lanczos can miss a repeated eigenvalue.
struct DeflatedPower {
    using Scalar = double;

    Eigen::SparseMatrix<double, Eigen::RowMajor> graph;
    Eigen::MatrixXd known;
    int power = 1;
    const RunContext* context = nullptr;

    Index rows() const { return graph.rows(); }
    Index cols() const { return graph.cols(); }
    void perform_op(const double* in, double* out) const {
        context->checkStop();
        Eigen::VectorXd vector = Eigen::VectorXd::Map(in, rows());
        for (int step = 0; step < power; ++step) vector = (graph * vector).eval();
        Eigen::VectorXd::Map(out, rows()) = vector - known * (known.transpose() * vector);
    }
};

Eigen::MatrixXd furtherEigenvectors(DeflatedPower& operation, Index count) {
    const Index size = operation.rows();
    if (size > std::max<Index>(120, 4 * count)) {
        Spectra::SymEigsSolver<DeflatedPower> solver(operation, count, std::min(size, 2 * count + 16));
        solver.init();
        solver.compute(Spectra::SortRule::LargestAlge, 60, 1e-5);
        // A graph of low rank makes Lanczos break down, and then it may report success.
        if (solver.info() == Spectra::CompInfo::Successful && solver.eigenvalues().minCoeff() > 1e-9) {
            Eigen::MatrixXd vectors = solver.eigenvectors();
            if ((vectors.transpose() * vectors).isIdentity(1e-4)) return vectors;
        }
    }
    const Eigen::MatrixXd dense = operation.graph.toDense() - operation.known * operation.known.transpose();
    const Eigenpairs pairs = symmetricEigenpairs(dense);
    return pairs.vectors.leftCols(std::min(count, (pairs.values.array() > 1e-6).count()));
}

/// A unit vector for each of the heaviest connected components.
Eigen::MatrixXd componentVectors(const DeflatedPower& operation, const Eigen::VectorXd& degrees, int most) {
    DisjointSets sets(degrees.size());
    for (int a = 0; a < degrees.size(); ++a) {
        for (decltype(operation.graph)::InnerIterator link(operation.graph, a); link; ++link)
            sets.unite(a, toInt(link.col()));
    }
    const Labels components = sets.labels();
    std::vector<double> masses(clusterCount(components));
    for (int a = 0; a < degrees.size(); ++a) masses[components[a]] += degrees[a];
    const Rows places = inverted(orderBy(std::ssize(masses), [&](int component) { return -masses[component]; }));
    const auto used = std::ranges::count_if(masses, [](double mass) { return mass > 0; });
    Eigen::MatrixXd vectors = Eigen::MatrixXd::Zero(degrees.size(), std::min<Index>(most, used));
    for (int a = 0; a < degrees.size(); ++a) {
        if (places[components[a]] < vectors.cols())
            vectors(a, places[components[a]]) = std::sqrt(degrees[a] / masses[components[a]]);
    }
    return vectors;
}

}  // namespace

Points transferEmbedding(const Links& links, Weights weights, int dimensions, const RunContext& context) {
    DeflatedPower operation{.context = &context};
    operation.graph = anchorGraph(links, weights, context).transpose().cast<double>().sparseView();
    const Eigen::VectorXd degrees = operation.graph * Eigen::VectorXd::Ones(links.anchors);
    const Eigen::VectorXd scales = degrees.cwiseMax(1e-30).cwiseSqrt().cwiseInverse();
    operation.graph = scales.asDiagonal() * operation.graph * scales.asDiagonal();
    operation.power = operation.graph.nonZeros() < 30 * links.anchors && links.anchors > 20 * dimensions ? 6 : 1;
    operation.known = componentVectors(operation, degrees, dimensions);
    Eigen::MatrixXd vectors = operation.known;
    if (vectors.cols() < dimensions) {
        const Eigen::MatrixXd further = furtherEigenvectors(operation, dimensions - vectors.cols());
        vectors.conservativeResize(Eigen::NoChange, vectors.cols() + further.cols());
        vectors.rightCols(further.cols()) = further;
    }
    const Points byAnchor = (std::sqrt(degrees.sum()) * scales.asDiagonal() * vectors).transpose().cast<float>();
    Points embedding(links.ends.size(), byAnchor.rows());
    forBlocks(embedding.rows(), 4096, context, [&](Index begin, Index end) {
        Eigen::VectorXf sum(byAnchor.rows());
        for (Index object = begin; object < end; ++object) {
            sum.setZero();
            for (const auto& link : links.of(object)) sum += link.strength * byAnchor.col(link.anchor);
            embedding.row(object) = sum / static_cast<float>(strengthOf(links.of(object)));
        }
    });
    return embedding;
}

Points unitRows(const Points& embedding, int k) {
    Points rows = embedding.leftCols(std::min<Index>(k, embedding.cols()));
    rows.array().colwise() /= rows.rowwise().norm().array().eval() + 1e-10F;
    return rows;
}

}  // namespace tessera
