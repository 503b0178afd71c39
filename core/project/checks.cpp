#include "core/project/checks.h"

#include <set>

#include "core/base/labels.h"
#include "core/base/limits.h"

namespace tessera {
namespace {

bool isPlace(Index place, const auto& container) { return place >= 0 && place < std::ssize(container); }

bool rowsWithin(const Rows& rows, Index count) {
    return std::ranges::all_of(rows, [&](int row) { return row >= 0 && row < count; });
}

void checkBreakdown(const Breakdown& breakdown, const Names& codes, Index customers) {
    requireIntact(!codes.empty() && std::ranges::equal(breakdown.segments, codes, {}, &Segment::code));
    for (const Trait& trait : breakdown.traits) requireIntact(trait.segments.size() == codes.size());
    for (const OutcomeProfile& profile : breakdown.outcomes) requireIntact(profile.segments.size() == codes.size());
    for (const Segment& segment : breakdown.segments)
        requireIntact(!split(segment.code, '.').empty() && rowsWithin(segment.typical, customers));
}

void checkSolution(const Solution& solution, const StageFit& fit) {
    requireIntact(solution.k > 0 && solution.k <= limits::kPoolLabels && solution.labels.size() == fit.sample.size() &&
                  labelsWithin(solution.labels, solution.k) && clusterSizes(solution.labels) == solution.sizes &&
                  countOf(solution.sizes) == solution.k &&
                  rowsWithin(solution.features, std::ssize(fit.encoder.inputs)) &&
                  solution.modelOf < countOf(fit.finding.solutions));
    requireIntact(!fit.finding.goal || std::ssize(solution.goal.means) >= solution.k);
    requireIntact(solution.heldOut.empty() || (fit.finding.goal && solution.heldOut.size() == fit.sample.size() &&
                                               rowsWithin(solution.heldOut, solution.k)));
}

void checkTree(const Tree& tree, const Encoder& encoder) {
    for (int made = 1; made < tree.leafCount(); ++made) {
        const Tree::Split& split = tree.splits[made - 1];
        requireIntact(split.leaf >= 0 && split.leaf < made && split.column >= 0 && split.column < encoder.width());
        const auto [input, part] = encoder.inputAt(split.column);
        requireIntact(encoder.inputs[input].kind != Encoding::Kind::Category ||
                      isPlace(part, encoder.inputs[input].levels));
    }
}

void checkGuide(const Guide& guide, const Encoder& encoder, int k) {
    requireIntact(guide.handicaps.empty() || countOf(guide.handicaps) == k);
    if (guide.weight == 0) return;
    requireIntact(guide.weight > 0 && guide.predictor && guide.estimates.rows() == k &&
                  guide.estimates.cols() == guide.predictor->values.cols());
    Index values = 1;
    for (const Tree& tree : guide.predictor->trees) {
        checkTree(tree, encoder);
        values += tree.leafCount();
    }
    requireIntact(guide.predictor->values.rows() == values);
}

void checkMixture(const Mixture& mixture, const Encoder& encoder, int k) {
    requireIntact(mixture.k() == k);
    for (const Mixture::Input& input : mixture.inputs) {
        const Banding& banding = input.banding;
        const Index answers = input.logOdds.rows();
        requireIntact(isPlace(banding.input, encoder.inputs) && input.logOdds.cols() == k &&
                      (input.pulls.empty() || std::ssize(input.pulls) == answers));
        // A category reaches one cut at most, and a number any of them.
        const bool isCategory = encoder.inputs[banding.input].kind == Encoding::Kind::Category;
        Index highest = 0;
        std::set<int> columns;
        for (const Banding::Cut& cut : banding.cuts) {
            requireIntact(cut.step > 0 && cut.column >= 0 && cut.column < encoder.width() &&
                          encoder.inputAt(cut.column).first == banding.input);
            requireIntact(!isCategory || (cut.threshold > 0 && columns.insert(cut.column).second));
            highest = isCategory ? std::max<Index>(highest, cut.step) : highest + cut.step;
        }
        requireIntact(banding.lowest >= 0 && banding.lowest + highest <= answers);
    }
}

void checkBasis(const Basis& basis, const Encoder& encoder) {
    for (const Theme& theme : basis.themes)
        requireIntact(!theme.columns.empty() && rowsWithin(theme.columns, encoder.width()) &&
                      theme.signs.size() == theme.columns.size());
}

void checkClassifier(const Classifier& classifier, const Encoder& encoder, int k) {
    requireIntact(!encoder.inputs.empty());
    for (const Encoding& input : encoder.inputs) requireIntact(input.low <= input.high);
    checkBasis(classifier.basis, encoder);
    checkGuide(classifier.guide, encoder, k);
    const LeafRules& rules = classifier.rules;
    checkTree(rules.tree, encoder);
    requireIntact(rules.segments.empty() ||
                  (countOf(rules.segments) == rules.tree.leafCount() && rowsWithin(rules.segments, k)));
    if (classifier.mixture) {
        checkMixture(*classifier.mixture, encoder, k);
        return;
    }
    const Prototypes& prototypes = classifier.prototypes;
    requireIntact(prototypes.points.cols() == encoder.width() &&
                  prototypes.points.rows() == std::ssize(prototypes.segments) && rowsWithin(prototypes.segments, k) &&
                  std::ranges::count_if(clusterSizes(prototypes.segments), [](Index size) { return size > 0; }) == k);
    for (const Voter& voter : classifier.vote.voters) {
        requireIntact(!voter.columns.empty() && rowsWithin(voter.columns, encoder.width()) &&
                      voter.centres.cols() == encoder.width() && voter.centres.rows() > 0 &&
                      voter.penalties.rows() == voter.centres.rows() && voter.penalties.cols() == k);
    }
}

void checkStage(const Stage& stage, Index customers) {
    requireIntact(stage.fit && stage.adoption);
    const StageFit& fit = *stage.fit;
    const Finding& finding = fit.finding;
    const Adoption& adoption = *stage.adoption;
    requireIntact(rowsWithin(fit.sample, customers) && isPlace(finding.chosen, finding.solutions) &&
                  finding.runnerUp < stage.solutionCount() && isPlace(adoption.solution, finding.solutions) &&
                  finding.sweep.groups.size() == finding.sweep.thresholds.size());
    requireIntact(fit.valueShares.empty() || std::ranges::equal(
                                                 fit.valueShares, finding.solutions, {},
                                                 [](const auto& shares) { return countOf(shares); }, &Solution::k));
    checkBasis(finding.basis, fit.encoder);
    requireIntact(finding.overlapping < stage.solutionCount() &&
                  rowsWithin(finding.idle, std::ssize(fit.encoder.inputs)));
    for (const CountScore& count : finding.counts) requireIntact(count.solution < stage.solutionCount());
    requireIntact(!finding.goal || isPlace(finding.goal->blind, finding.solutions));
    for (const Solution& solution : finding.solutions) {
        checkSolution(solution, fit);
        requireIntact(solution.model ? solution.model->guide.weight <= 0 || finding.goal : solution.heldOut.empty());
        if (solution.model) checkClassifier(finding.modelOf(solution), fit.encoder, solution.k);
    }
    for (const SampleFit& column : fit.sampleFit)
        requireIntact(column.wholeShares.size() == column.bins.size() &&
                      column.sampleShares.size() == column.bins.size());
    checkSolution(adoption.shown, fit);
    const int k = adoption.shown.k;
    const auto side = std::lround(std::sqrt(adoption.bands.size()));
    requireIntact(
        countOf(stage.model.codes) == k && countOf(stage.clusterCodes) == k && countOf(adoption.trust.stability) == k &&
        (adoption.trust.bySegment.empty() || countOf(adoption.trust.bySegment) == k) &&
        side * side == std::ssize(adoption.bands) && std::ranges::count(adoption.shown.labels, kNoLabel) == 0);
    checkClassifier(adoption.classifier, fit.encoder, k);
    checkClassifier(stage.model.classifier, stage.model.encoder, k);
    checkBreakdown(stage.breakdown, stage.model.distinctCodes(), customers);
}

void checkPreparation(const Preparation& preparation) {
    if (const auto& forecast = preparation.forecast)
        requireIntact(isPlace(toInt(forecast->way), forecast->trials) &&
                      forecast->predictedByTenth.size() == forecast->actualByTenth.size());
    requireIntact(preparation.goalParts >= 0 && preparation.goalParts <= countOf(preparation.outcomes) &&
                  (preparation.goalParts > 0 || preparation.setAside.empty()));
    for (const ColumnSchema& column : preparation.schema.columns)
        requireIntact(column.noAndYes.empty() || column.noAndYes.size() == 2);
    for (const Step& step : preparation.steps) {
        if (const auto* dedupe = std::get_if<Dedupe>(&step)) requireIntact(!dedupe->key.empty());
        if (const auto* spread = std::get_if<Spread>(&step)) requireIntact(!spread->key.empty());
    }
}

void checkOrders(const OrderInsights& orders, std::size_t k, Index customers) {
    const Timeline& timeline = orders.timeline;
    requireIntact(orders.late.size() == k && orders.lateSpend.size() == k && rowsWithin(timeline.rows, customers) &&
                  timeline.growth.size() == (timeline.moments.empty() ? 0 : k));
    for (const Eigen::MatrixXd* cells : {&orders.rfmGrid.customers, &orders.rfmGrid.spend})
        requireIntact(cells->rows() == 5 && cells->cols() == 5);
    for (const Assortment& assortment : orders.assortments) requireIntact(assortment.segments.size() == k);
    for (const Timeline::Moment& moment : timeline.moments)
        requireIntact(moment.segments.size() == timeline.rows.size() && labelsWithin(moment.segments, toInt(k)) &&
                      moment.spend.size() == k);
}

void checkScoring(const Scoring& scoring, const Study& study) {
    const ScoreSummary& summary = scoring.summary;
    const std::size_t k = scoring.codes.size();
    requireIntact(summary.sizes.size() == k && summary.values.size() == k);
    for (const Eigen::MatrixXd& cells : summary.movement
                                            ? std::vector{summary.movement->customers, summary.movement->value}
                                            : std::vector<Eigen::MatrixXd>())
        requireIntact(cells.rows() == toInt(k) + 1 && cells.cols() == cells.rows());
    const auto bins = [](const Distribution& distribution) { return distribution.counts.size(); };
    requireIntact(!scoring.isOf(study) ||
                  std::ranges::equal(summary.distributions, study.distributions, {}, bins, bins));
}

void checkStudy(const Study& study) {
    checkPreparation(study.preparation);
    requireIntact(study.breakdown.outcomes.size() == study.preparation.outcomes.size());
    requireIntact(study.customers && study.placement && !study.customers->ledgers.empty() && !study.stages.empty() &&
                  study.stages[0].model.parent.empty());
    const Customers& customers = *study.customers;
    const Placement& placement = *study.placement;
    const Index count = study.ledger().read.count;
    // None where the customers were not asked for.
    const Index held = customers.ids.size();
    requireIntact((held == count || held == 0) && (customers.values.empty() || std::ssize(customers.values) == count));
    requireIntact(std::ssize(placement.segment) == held && std::ssize(placement.second) == held &&
                  std::ssize(placement.confidence) == held);
    const Categories& reasons = customers.exclusions.reasons;
    requireIntact(labelsWithin(placement.segment, countOf(placement.codes)) &&
                  labelsWithin(placement.second, countOf(placement.codes)) &&
                  labelsWithin(reasons.codes, countOf(reasons.levels)) &&
                  std::ranges::equal(placement.segment, reasons.codes, [](int segment, int reason) {
                      return (segment == kNoLabel) != (reason == kNoLabel);
                  }));
    checkBreakdown(study.breakdown, placement.codes, count);
    requireIntact(
        study.rules.size() < placement.codes.size() &&
        std::ranges::equal(study.rules, std::span(placement.codes).first(study.rules.size()), {}, &RuleSegment::code));
    if (study.orders) checkOrders(*study.orders, placement.codes.size(), count);
    for (const Stage& stage : study.stages) {
        checkStage(stage, count);
        requireIntact(stage.breakdown.outcomes.size() == study.breakdown.outcomes.size() &&
                      (!stage.fit->finding.goal || study.preparation.goalParts > 0));
        // Every segment ends in a leaf, and no stage leads back to itself.
        for (const std::string& code : stage.model.codes) {
            const Stage* divider = study.stageDividing(code);
            requireIntact(divider ? divider > &stage : std::ranges::count(placement.codes, code) == 1);
        }
    }
    for (const Distribution& distribution : study.distributions)
        requireIntact(distribution.counts.size() == distribution.emptied().counts.size());
}

void checkUplift(const Uplift& uplift) {
    const std::size_t criteria = uplift.criteria.size();
    requireIntact(isPlace(uplift.recommended, uplift.rows) && uplift.rows.size() > 1 &&
                  uplift.coefficients.size() == criteria && uplift.standardErrors.size() == criteria);
    for (const UpliftRow& row : uplift.rows) {
        for (const auto& weights : row.weights) requireIntact(weights.size() == criteria);
        for (const Names* texts : {&row.segmentNames, &row.segmentRules})
            requireIntact(texts->empty() || texts->size() == row.weights.size());
    }
}

}  // namespace

void requireIntact(bool holds, const std::string& place) {
    if (holds) return;
    throw InputError(phrase("The file is not a Tessera project, or it is damaged{}. It was left as it is; use a "
                            "backup, or run the study again.",
                            place.empty() ? "" : phrase(" at {}", place)),
                     "damaged-project");
}

bool labelsWithin(const Labels& labels, int count) {
    return std::ranges::all_of(labels, [&](int label) { return label >= kNoLabel && label < count; });
}

void checkProject(const Project& project) {
    requireIntact(project.runs.empty() ? project.current == -1 : isPlace(project.current, project.runs));
    for (const Run& run : project.runs) {
        requireIntact(run.study != nullptr);
        try {
            checkStudy(*run.study);
            if (run.scoring) checkScoring(*run.scoring, *run.study);
        } catch (const InputError&) {
            requireIntact(false, phrase("run {}", run.number));
        }
    }
    if (project.uplift) checkUplift(*project.uplift);
}

}  // namespace tessera
