#include "core/choice/uplift.h"

#include <atomic>

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/stopwatch.h"
#include "core/choice/ranking.h"
#include "core/choice/trait_effects.h"
#include "core/numeric/dense.h"
#include "core/recipe/recipe.h"
#include "core/study/edits.h"

namespace tessera {
namespace {

const Param kUpliftFolds{.key = "uplift.folds",
                         .label = "Folds",
                         .help = "Searches are split into this many parts, and each is judged by a fit to the others.",
                         .kind = ParamKind::Integer,
                         .fallback = "5",
                         .min = 2,
                         .max = 10,
                         .expert = true};
const Param kUpliftClasses{.key = "uplift.classes",
                           .label = "Classes of taste",
                           .help = "In the choice model. With one, segments cannot help.",
                           .kind = ParamKind::Integer,
                           .fallback = "0",
                           .max = 6,
                           .unsetLabel = "By BIC",
                           .expert = true};

/// Beyond these, more searches only cost time.
constexpr Index kModelSearches = 5000;
constexpr Index kTuningSearches = 800;
constexpr int kMostSegmentsTabled = 6;
constexpr double kLeastGain = 0.002;

struct Segmentation {
    UpliftRow row;
    Labels labels;
    /// For each search, when it was held out.
    std::vector<Returned> outcomes;
    /// Its place among the study's solutions; negative if it is none of them.
    int solution = -1;
    /// It only fills in the table of methods by number of segments.
    bool aside = false;
};

class UpliftRun {
public:
    UpliftRun(const Table& table, const Settings& settings, const RunContext& context)
        : context_(context),
          seed_(settings.integer(kSeed)),
          searches_(groupSearches(table, settings, context)),
          sets_(searches_.sets),
          known_(searchTraitsOf(searches_.traits)) {
        uplift_ = {.settings = settings,
                   .criteria = searches_.criteria,
                   .dropped = searches_.dropped,
                   .top = settings.integer(kUpliftTop),
                   .ledger = searches_.ledger,
                   .notices = searches_.notices};
    }

    Uplift run() {
        fitPlainLogit();
        for (const auto& [kind, method, name] :
             {std::tuple(UpliftRow::Kind::PriceOnly, "price-only", phrase("Price only")),
              {UpliftRow::Kind::OneSegment, "none", phrase("No segmentation")},
              {UpliftRow::Kind::Ceiling, "ceiling", phrase("Ceiling")}}) {
            all_.push_back({{.kind = kind, .method = method, .name = name}, Labels(sets_.count())});
        }
        segmentSearches();
        chooseTastes();
        segmentByTaste();
        crossValidate();
        bootstrap();
        conclude();
        keepBestSegments();
        return std::move(uplift_);
    }

private:
    Eigen::VectorXd priceOnly() const { return Eigen::VectorXd::Unit(sets_.attributes.rows(), 0); }

    void fitPlainLogit() {
        const Stopwatch stopwatch;
        const Logit logit = fitLogit(sets_, context_);
        uplift_.logitSeconds = stopwatch.seconds();
        uplift_.logLikelihood = logit.logLikelihood;
        for (Index c = 0; c < logit.coefficients.size(); ++c) {
            uplift_.coefficients.push_back(logit.coefficients[c] / searches_.scales[c]);
            uplift_.standardErrors.push_back(logit.standardErrors[c] / searches_.scales[c]);
        }
        const Eigen::VectorXd probabilities = choiceProbabilities(sets_, logit.coefficients);
        const auto total = [&](const Eigen::VectorXd& scores) {
            double sum = 0;
            for (Index g = 0; g < sets_.count(); ++g)
                sum += returnTop(sets_, g, scores, probabilities, uplift_.top).probability;
            return sum;
        };
        uplift_.inSampleUplift = total(-probabilities) / total(sets_.attributes.row(0)) - 1;
    }

    /// Clustering never sees a booking, so it may use every search.
    void segmentSearches() {
        Settings recipe = without(uplift_.settings, upliftParams())
                              .set(presetParam(), std::string("flight-search"))
                              .set(kInputs, uplift_.settings.names(kChoiceSegmentBy));
        try {
            study_ = runStudy(searches_.traits, recipe.set(kDuplicates, std::string("keep")), context_);
        } catch (const InputError& error) {
            if (!uplift_.settings.names(kChoiceSegmentBy).empty()) throw;
            uplift_.notices.push_back({Notice::Level::Warning, Notice::Topic::Model,
                                       phrase("The searches could not be segmented. {}", error.what()),
                                       "not-segmented"});
            traits_ = Points::Zero(sets_.count(), 1);
            all_.push_back({{.kind = UpliftRow::Kind::Random, .method = "random", .name = phrase("Random segments")},
                            Labels(sets_.count())});
            return;
        }
        const Stage& stage = study_->stages[0];
        uplift_.segmentedBy = study_->features;
        const Points points = stage.fit->encoder.dataset(study_->customers->table, context_).points;
        const Points sample = pickRows(points, stage.fit->sample);
        traits_ = principalScores(points, 6);
        const int k = stage.adoption->shown.askedK;
        for (int s = 0; s < stage.solutionCount(); ++s) {
            const Solution& solution = stage.solution(s);
            const bool consensus = solution.kind == Solution::Kind::Consensus;
            const bool aside = consensus && solution.askedK != k && solution.method != "diclens";
            const bool listed = std::ranges::any_of(all_, [&](const Segmentation& other) {
                return other.row.method == solution.method && other.aside == aside &&
                       (!aside || stage.solution(other.solution).askedK == solution.askedK);
            });
            if (solution.k < 2 || solution.modelOf >= 0 || (consensus && listed) ||
                (aside && solution.askedK > kMostSegmentsTabled))
                continue;
            Labels labels = fitPrototypes(sample, solution.labels, true, 0, seed_, context_).assign(points, context_);
            for (std::size_t i = 0; i < stage.fit->sample.size() && solution.isColumn(); ++i)
                labels[stage.fit->sample[i]] = solution.labels[i];
            all_.push_back({{.kind = consensus ? UpliftRow::Kind::Consensus : UpliftRow::Kind::Base,
                             .method = solution.method,
                             .name = solution.name},
                            orderedBySize(labels),
                            {},
                            s,
                            aside});
        }
        std::ranges::stable_sort(all_, {}, &Segmentation::aside);
        Labels shuffled = std::ranges::find(all_, stage.adoption->shown.method, [](const Segmentation& other) {
                              return other.row.method;
                          })->labels;
        Random(seed_).shuffle(shuffled);
        all_.insert(
            all_.begin() + 2,
            {{.kind = UpliftRow::Kind::Random, .method = "random", .name = phrase("Random segments")}, shuffled});
    }

    Rows modelled(const Rows& searches) const {
        return gather(searches, Random(seed_).sample(std::ssize(searches), kModelSearches));
    }

    LatentClasses fitClasses(const Rows& searches, int classes) const {
        return fitLatentClasses(sets_.pick(searches), pickRows(traits_, searches), classes, seed_, context_);
    }

    /// Latent classes, or tastes that shift with the search, whichever has the lower BIC.
    void chooseTastes() {
        context_.report(phrase("Fitting the choice model"));
        uplift_.classes = uplift_.settings.integer(kUpliftClasses);
        if (uplift_.classes > 0) return;
        const Rows some = modelled(allRows(sets_.count()));
        double least = kInfinity;
        for (int classes = 1; classes <= 5 && uplift_.classes == classes - 1; ++classes) {
            if (const double bic = fitClasses(some, classes).bic; bic < least)
                std::tie(least, uplift_.classes) = std::pair(bic, classes);
        }
        const auto steps = selectTraitEffects(sets_.pick(some), known_.values(some, Eigen::all), context_);
        if (steps.size() == 1 || steps.back().bic >= least) return;
        shifting_ = steps.back().traits;
        uplift_.classes = 1;
        for (std::size_t step = 1; step < steps.size(); ++step)
            uplift_.shifts.push_back({known_.names[shifting_[step - 1]],
                                      2 * (steps[step].logit.logLikelihood - steps[step - 1].logit.logLikelihood)});
    }

    /// The two sides of each trait with which tastes shift are the plainest segments to try.
    void segmentByTaste() {
        for (const auto trait : shifting_) {
            const std::string& high = known_.highWhere[trait];
            Segmentation sides{{.method = "taste",
                                .name = phrase("By {}", known_.names[trait]),
                                .segmentNames = {high, phrase("The rest")},
                                .segmentRules = {high, "not (" + high + ")"}}};
            for (const double value : known_.values.col(trait)) sides.labels.push_back(value > 0 ? 0 : 1);
            all_.insert(std::ranges::find_if(all_, &Segmentation::aside), std::move(sides));
        }
    }

    struct Tastes {
        std::vector<Eigen::VectorXd> typical;
        /// Of every flight of every search.
        Eigen::VectorXd probabilities;
    };

    Tastes fitTastes(const Rows& training) const {
        const Rows some = modelled(training);
        if (shifting_.empty()) {
            const LatentClasses model = fitClasses(some, uplift_.classes);
            return {model.tastes, model.probabilities(sets_, traits_)};
        }
        const TraitEffects model =
            fitTraitEffects(sets_.pick(some), known_.values(some, Eigen::all), shifting_, context_);
        return {model.tastes(), model.probabilities(sets_, known_.values)};
    }

    /// Each segmentation's weights from the training searches, and the probabilities of all flights under their model.
    std::pair<std::vector<std::vector<Eigen::VectorXd>>, Eigen::VectorXd> train(const Rows& training) const {
        const Tastes model = fitTastes(training);
        std::vector<Eigen::VectorXd> starts{priceOnly()};
        for (const Eigen::VectorXd& taste : model.typical)
            starts.emplace_back(taste / std::min(taste[0], -0.02 * taste.norm() - 1e-12)).x() = 1;
        const auto tune = [&](Rows rows, Index most) {
            // Too few searches would only be fitted by heart.
            if (rows.size() < 15 && std::ssize(rows) < std::ssize(training)) return starts[0];
            rows = gather(rows, Random(seed_).sample(std::ssize(rows), most));
            const ChoiceSets own = sets_.pick(rows);
            Eigen::VectorXd probabilities(own.attributes.cols());
            for (Index g = 0; g < own.count(); ++g)
                probabilities.segment(own.starts[g], own.size(g)) =
                    model.probabilities.segment(sets_.starts[rows[g]], own.size(g));
            return optimiseWeights(own, probabilities, starts, uplift_.top, context_);
        };
        // The control gets a second round, as each segment does.
        for (int round = 0; round < 2; ++round) starts.insert(starts.begin(), tune(training, kModelSearches));
        auto weights = parallelMap(std::ssize(all_), context_, [&](Index i) {
            const int k = clusterCount(all_[i].labels);
            if (k == 1) return std::vector{all_[i].row.kind == UpliftRow::Kind::PriceOnly ? priceOnly() : starts[0]};
            std::vector<Eigen::VectorXd> bySegment;
            for (const Rows& places : rowsByCluster(gather(all_[i].labels, training), k))
                bySegment.push_back(tune(gather(training, places), kTuningSearches));
            return bySegment;
        });
        return {std::move(weights), model.probabilities};
    }

    void crossValidate() {
        const int folds = uplift_.settings.integer(kUpliftFolds);
        Labels foldOf = allRows(sets_.count());
        for (auto& fold : foldOf) fold %= folds;
        Random(seed_).shuffle(foldOf);
        for (Segmentation& segmentation : all_) segmentation.outcomes.resize(sets_.count());
        std::atomic<int> done = 0;
        // One round more, on all searches, gives the weights to export.
        parallelFor(folds + 1, context_, [&](Index fold) {
            context_.report(phrase("Tuning and testing the weights"), done++ / (folds + 1.0));
            Rows training = allRows(sets_.count());
            std::erase_if(training, [&](int g) { return foldOf[g] == fold; });
            const auto [weights, probabilities] = train(training);
            Eigen::VectorXd scores(probabilities.size());
            for (std::size_t i = 0; i < all_.size(); ++i) {
                for (const Eigen::VectorXd& scaled : fold == folds ? weights[i] : std::vector<Eigen::VectorXd>()) {
                    const Eigen::VectorXd own = scaled.cwiseQuotient(searches_.scales / searches_.scales[0]);
                    all_[i].row.weights.emplace_back(own.begin(), own.end());
                }
                for (Index g = 0; g < sets_.count(); ++g) {
                    if (foldOf[g] != fold) continue;
                    auto own = scores.segment(sets_.starts[g], sets_.size(g));
                    own = sets_.attributes.middleCols(sets_.starts[g], sets_.size(g)).transpose() *
                          weights[i][all_[i].labels[g]];
                    if (all_[i].row.kind == UpliftRow::Kind::Ceiling)
                        own = -probabilities.segment(sets_.starts[g], sets_.size(g));
                    all_[i].outcomes[g] = returnTop(sets_, g, scores, probabilities, uplift_.top);
                }
            }
        });
    }

    void bootstrap() {
        constexpr Index kResamples = 400;
        const Eigen::MatrixXd returned = Eigen::MatrixXd::NullaryExpr(
            std::ssize(all_), sets_.count(), [&](Index i, Index g) { return all_[i].outcomes[g].probability; });
        const auto totals = parallelMap(kResamples, context_, [&](Index resample) {
            Random random(deriveSeed(seed_, resample));
            Eigen::VectorXd times = Eigen::VectorXd::Zero(sets_.count());
            for (Index draw = 0; draw < times.size(); ++draw) ++times[random.below(times.size())];
            return (returned * times).eval();
        });
        const Eigen::VectorXd whole = returned.rowwise().sum();
        for (int i = 0; i < countOf(all_); ++i) {
            UpliftRow& row = all_[i].row;
            double error = 0;
            for (const auto& [interval, against] : {std::pair(&row.uplift, 0), {&row.gain, 1}}) {
                std::vector<double> draws;
                draws.reserve(totals.size());
                for (const Eigen::VectorXd& total : totals) draws.push_back((total[i] - total[against]) / total[0]);
                std::ranges::sort(draws);
                *interval = {(whole[i] - whole[against]) / whole[0], quantile(draws, 0.025), quantile(draws, 0.975)};
                error = momentsOf(draws).deviation;
            }
            row.covered =
                toReal(std::ranges::count(all_[i].outcomes, true, &Returned::coversBooking)) / toReal(sets_.count());
            row.sizes = clusterSizes(all_[i].labels);
            row.k = countOf(row.sizes);
            // Bonferroni's correction. The model's word alone is not enough, since it can be wrong about tastes.
            const double chance = std::erfc(row.gain.value / (error + 1e-12) / std::numbers::sqrt2) *
                                  toReal(std::max<Index>(1, std::ranges::count(all_, false, &Segmentation::aside) - 4));
            row.real = !all_[i].aside && row.k > 1 && row.gain.value > kLeastGain && chance < 0.05 &&
                       row.covered > all_[1].row.covered;
        }
    }

    void conclude() {
        for (Segmentation& segmentation : all_) {
            UpliftRow& row = segmentation.row;
            if (row.kind == UpliftRow::Kind::Ceiling) row.weights.clear();
            if (segmentation.aside) {
                uplift_.otherCounts.push_back(row);
                continue;
            }
            if (segmentation.solution >= 0) {
                const Table inputs = study_->customers->table.select(study_->features);
                const auto traits = profileSegments(inputs, countOf(study_->features), study_->labels,
                                                    segmentation.labels, row.k, {}, context_);
                std::vector<Namesake> segments(row.k);
                for (int s = 0; s < row.k; ++s) segments[s].code = std::to_string(s + 1);
                for (const Wording& wording : wordSegments(traits, segments, {phrase("searches")}))
                    row.segmentNames.push_back(wording.name);
                for (const Rule& rule : findRules(inputs, study_->labels, segmentation.labels, row.k,
                                                  study_->stages[0].fit->sample, {}, context_))
                    row.segmentRules.push_back(rule.text);
            }
            uplift_.rows.push_back(row);
        }
        const auto& rows = uplift_.rows;
        const int best = argMax(std::ssize(rows), [&](int i) {
            return rows[i].real && rows[i].kind >= UpliftRow::Kind::Base ? rows[i].gain.value : 0;
        });
        uplift_.recommended = best > 0 ? best : 1;
        uplift_.conclusion =
            phrase("One set of weights for all searches changes the chance of a booking by {} against price alone.",
                   percent(rows[1].uplift.value)) +
            " " +
            (best > 0 ? phrase("Segments add a real gain: {} adds {:.1f} points.", rows[best].name,
                               100 * rows[best].gain.value)
             : uplift_.classes == 1 && shifting_.empty()
                 ? phrase("Segments add nothing over one set of weights: the choice model finds the same taste in all "
                          "searches.")
                 : phrase("Segments add nothing over one set of weights that chance could not explain."));
        const UpliftRow& highest = rows[argMax(
            std::ssize(rows), [&](int i) { return rows[i].kind >= UpliftRow::Kind::Base ? rows[i].gain.low : 0; })];
        if (best == 0 && highest.gain.low > kLeastGain && highest.covered <= rows[1].covered) {
            uplift_.conclusion +=
                " " + phrase("By the choice model, \"{}\" adds {:.1f} points, but it covers no more real bookings.",
                             highest.name, 100 * highest.gain.value);
        }
        if (!shifting_.empty())
            uplift_.conclusion += " " + phrase("Tastes shift with {}.", join(gather(known_.names, shifting_)));
    }

    /// A study whose two segments are the sides of the row's trait.
    Study studyOfSides(const UpliftRow& row) const {
        const std::string side = "Shifted taste";
        Settings recipe = without(study_->recipe, editParams());
        recipe.set(kFormulas, Names{side + " = ifmissing(" + row.segmentRules[0] + ", 0)"}).set(kInputs, Names{side});
        recipe.set(kSegmentCount, 2.0).set(strategyParam(), std::string("som")).reset(kPoolMembers);
        Study study = runStudy(searches_.traits, recipe, context_);
        const Trait& sides = *traitOf(study.breakdown.traits, side);
        for (std::size_t s = 0; s < sides.segments.size(); ++s)
            study.recipe.setEntry(kNames, study.breakdown.segments[s].code,
                                  row.segmentNames[sides.segments[s].effect > 0 ? 0 : 1]);
        return study;
    }

    void keepBestSegments() {
        if (!study_) return;
        const Segmentation& best = all_[argMax(std::ssize(all_), [&](int i) {
            const UpliftRow& row = all_[i].row;
            return std::tuple(row.kind >= UpliftRow::Kind::Base && !all_[i].aside, row.real, row.gain.value);
        })];
        Study study =
            best.solution < 0
                ? studyOfSides(best.row)
                : runStudy(searches_.traits,
                           withSolution(without(study_->recipe, {&kProfiles}), study_->stages[0], best.solution),
                           context_, {.previous = &*study_, .onlyEdits = true});
        // So that a run on the file itself also counts each search once.
        study.recipe.reset(kDuplicates);
        study.ownTable = std::make_shared<const Table>(searches_.traits);
        study.preparation.reading = phrase("Each row is one of the searches whose uplift was measured.");
        uplift_.study = std::make_shared<const Study>(std::move(study));
    }

    const RunContext& context_;
    Seed seed_;
    Searches searches_;
    const ChoiceSets& sets_;
    SearchTraits known_;
    /// Those of the known traits with which tastes shift.
    Rows shifting_;
    Uplift uplift_;
    std::optional<Study> study_;
    Points traits_;
    /// Price only and no segmentation come first.
    std::vector<Segmentation> all_;
};

}  // namespace

Params upliftParams() {
    return {&kChoiceSearch,    &kChoiceChosen, &kChoicePrice, &kChoiceCriteria,
            &kChoiceSegmentBy, &kUpliftTop,    &kUpliftFolds, &kUpliftClasses};
}

Params allParams() {
    Params params = recipeParams();
    appendNew(params, upliftParams());
    return params;
}

Uplift measureUplift(const Table& table, const Settings& settings, const RunContext& context) {
    return UpliftRun(table, settings, context).run();
}

Table weightsTable(const Uplift& uplift) {
    std::array<Names, 4> texts;
    std::vector<std::vector<double>> weights(uplift.criteria.size());
    for (const auto i : orderBy(std::ssize(uplift.rows), [&](int row) { return row != uplift.recommended; })) {
        const UpliftRow& row = uplift.rows[i];
        for (std::size_t s = 0; s < row.weights.size() && row.kind != UpliftRow::Kind::Random; ++s) {
            const Names cells{row.name, std::to_string(s + 1), row.segmentNames.empty() ? "" : row.segmentNames[s],
                              row.segmentRules.empty() ? "" : row.segmentRules[s]};
            for (std::size_t c = 0; c < cells.size(); ++c) texts[c].push_back(cells[c]);
            for (std::size_t c = 0; c < weights.size(); ++c) weights[c].push_back(row.weights[s][c]);
        }
    }
    std::vector<Column> columns;
    for (const char* name : {"segmentation", "segment", "name", "rule"})
        columns.push_back(Column::ofTexts(name, texts[columns.size()]));
    for (std::size_t c = 0; c < weights.size(); ++c)
        columns.push_back(Column::ofNumbers(uplift.criteria[c], weights[c]));
    return Table(std::move(columns));
}

}  // namespace tessera
