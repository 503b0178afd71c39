#include "core/choice/ranking.h"

namespace tessera {

Returned returnTop(const ChoiceSets& sets, Index group, const Eigen::VectorXd& scores,
                   const Eigen::VectorXd& probabilities, int top) {
    std::array<Index, kMostReturned + 1> best;
    int held = 0;
    for (Index flight = sets.starts[group]; flight < sets.starts[group + 1]; ++flight) {
        int place = held;
        for (; place > 0 && scores[best[place - 1]] > scores[flight]; --place) best[place] = best[place - 1];
        best[place] = flight;
        held = std::min(top, held + 1);
    }
    Returned returned;
    for (const Index flight : std::span(best).first(held)) {
        returned.probability += probabilities[flight];
        returned.coversBooking = returned.coversBooking || flight == sets.taken[group];
    }
    return returned;
}

Eigen::VectorXd optimiseWeights(const ChoiceSets& sets, const Eigen::VectorXd& probabilities,
                                const std::vector<Eigen::VectorXd>& starts, int top, const RunContext& context) {
    const Eigen::MatrixXd byFlight = sets.attributes.transpose();
    Eigen::VectorXd best;
    double most = -kInfinity;
    const auto offer = [&](const Eigen::VectorXd& weights) {
        context.checkStop();
        const Eigen::VectorXd scores = byFlight * weights;
        double total = 0;
        for (Index group = 0; group < sets.count(); ++group)
            total += returnTop(sets, group, scores, probabilities, top).probability;
        if (total <= most + 1e-9) return false;
        most = total;
        best = weights;
        return true;
    };
    for (const Eigen::VectorXd& start : starts) offer(start);
    for (const double step : {0.8, 0.4, 0.2, 0.1}) {
        for (Index criterion = 1; criterion < best.size(); ++criterion) {
            const Eigen::VectorXd move =
                Eigen::VectorXd::Unit(best.size(), criterion) * step * std::max(1.0, std::abs(best[criterion]));
            if (offer(best + move)) {
                offer(best + move);
            } else if (offer(best - move)) {
                offer(best - move);
            }
        }
    }
    return best;
}

}  // namespace tessera
