#include "core/ensemble/generate.h"

#include <atomic>

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"

namespace tessera {
namespace {

const Param kPoolDesign{.key = "pool.design",
                        .label = "Pool design",
                        .help = "How the base clusterings differ in their number of segments.",
                        .kind = ParamKind::Choice,
                        .fallback = "varied",
                        .choices = {{"varied", "Every count equally often"},
                                    {"shared-k", "Paper: ten runs, six with the same count"},
                                    {"distinct-k", "Paper: five runs, each with its own count"}}};
const Param kPoolSize{.key = "pool.size",
                      .label = "Base clusterings",
                      .help = "How many clusterings are combined. The paper's designs set their own number.",
                      .kind = ParamKind::Integer,
                      .fallback = "20",
                      .min = 1,
                      .max = 400};
const Param kPoolMinK{.key = "pool.min_k",
                      .label = "Fewest segments in a base clustering",
                      .help = "The lower end of the range from which each run takes its number of segments.",
                      .kind = ParamKind::Integer,
                      .fallback = "2",
                      .min = 2,
                      .max = limits::kClusters,
                      .expert = true};
const Param kPoolMaxK{.key = "pool.max_k",
                      .label = "Most segments in a base clustering",
                      .help = "The upper end of that range, and the most that the consensus may have.",
                      .kind = ParamKind::Integer,
                      .fallback = "8",
                      .min = 2,
                      .max = limits::kClusters,
                      .expert = true};
const Param kPoolSubspace{.key = "pool.subspace",
                          .label = "Share of features in each run",
                          .help = "Each base clustering sees a random choice of the features, which makes them differ.",
                          .kind = ParamKind::Real,
                          .fallback = "0.7",
                          .min = 0.05,
                          .max = 1,
                          .expert = true};

std::vector<int> plannedCounts(const Settings& settings, int k, Random& random) {
    const int low = settings.integer(kPoolMinK);
    const int high = settings.integer(kPoolMaxK);
    if (low > high)
        throw InputError(phrase("The fewest clusters of a member ({}) are more than the most ({}).", low, high),
                         "bad-setting",
                         {{phrase("Change the fewest"), "pool.min_k"}, {phrase("Change the most"), "pool.max_k"}});
    std::vector<int> range;
    for (int count = low; count <= high; ++count) range.push_back(count);
    const int main = k > 0 ? k : range[range.size() / 2];
    std::erase(range, main);
    random.shuffle(range);
    const std::string design = settings.text(kPoolDesign);
    range.insert(range.begin(), design == "shared-k" ? 6 : 1, main);
    std::vector<int> counts(design == "shared-k" ? 10 : design == "distinct-k" ? 5 : settings.integer(kPoolSize));
    for (std::size_t i = 0; i < counts.size(); ++i) counts[i] = range[i % range.size()];
    return counts;
}

}  // namespace
std::vector<Member> gatherMembers(Index jobs, Notices& notices, const RunContext& context,
                                  const std::function<std::vector<Member>(Index)>& job) {
    Names failures(jobs);
    std::atomic<int> done = 0;
    auto results = parallelMap(jobs, context, [&](Index i) {
        context.report(phrase("Making base clusterings"), toReal(done++) / toReal(jobs));
        try {
            return job(i);
        } catch (const InputError& error) {
            failures[i] = error.what();
            return std::vector<Member>();
        }
    });
    std::vector<Member> members;
    for (auto& result : results) std::ranges::move(result, std::back_inserter(members));
    std::erase(failures, "");
    if (members.empty())
        throw InputError(failures.empty() ? phrase("Choose at least one clustering method.") : failures[0],
                         "method-failed");
    if (!failures.empty()) {
        notices.push_back(
            {Notice::Level::Warning, Notice::Topic::Model,
             phrase("Base clusterings that failed and were left out: {}. {}", failures.size(), failures[0]),
             "method-failed"});
    }
    return members;
}

Params poolParams() { return {&kPoolDesign, &kPoolSize, &kPoolMinK, &kPoolMaxK, &kPoolSubspace}; }

std::vector<Member> generatePool(const Dataset& data, const Names& methods, const Settings& settings, int k, Seed seed,
                                 Notices& notices, const RunContext& context) {
    Random random(seed);
    const auto counts = plannedCounts(settings, k, random);
    const Index features = std::ssize(data.features);
    const Index drawn = std::max<Index>(2, std::lround(settings.real(kPoolSubspace) * toReal(features)));
    return gatherMembers(methods.empty() ? 0 : std::ssize(counts), notices, context, [&](Index i) {
        const Clusterer& method = clusterer(methods[i % methods.size()]);
        const Dataset part = data.subspace(Random(deriveSeed(seed, i + 1)).sample(features, drawn));
        const int count = toInt(distinctRows(part.points, counts[i]));
        Labels labels = std::move(method.fit(part, {{count}, settings, deriveSeed(seed, i)}, context)[0]);
        return std::vector<Member>{
            {method.key, fmt::format("{} {}", translated(method.label), i + 1), std::move(labels)}};
    });
}

std::vector<Member> membersOf(const std::string& method, const Dataset& data, const ClusterRequest& request,
                              const RunContext& context) {
    std::vector<Member> members;
    for (Labels& labels : clusterer(method).fit(data, request, context))
        members.push_back({method, translated(clusterer(method).label), std::move(labels)});
    return members;
}

std::vector<Member> clusterWithEach(const Dataset& data, const Names& methods, const ClusterRequest& request,
                                    Notices& notices, const RunContext& context) {
    return gatherMembers(std::ssize(methods), notices, context,
                         [&](Index i) { return membersOf(methods[i], data, request, context); });
}

}  // namespace tessera
