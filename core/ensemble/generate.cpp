#include "core/ensemble/generate.h"

#include <atomic>
#include <map>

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

/// The member that stands at `place` in its pool, which decides its draw of features and its seed.
Member fitMember(const Dataset& data, const MemberRow& row, int k, Index place, const Settings& settings, Seed seed,
                 const RunContext& context) {
    const Clusterer& method = clusterer(row.method);
    const Index features = std::ssize(data.features);
    const Index drawn = std::max<Index>(2, std::lround(row.features * toReal(features)));
    Rows seen = Random(deriveSeed(seed, place + 1)).sample(features, drawn);
    const Dataset part = data.subspace(seen);
    const int count = k == 0 ? 0 : toInt(distinctRows(part.points, k));
    Clustering found = std::move(
        method.fitWithModels(part, {{count}, row.settings.over(settings), deriveSeed(seed, place)}, context)[0]);
    if (std::ssize(seen) < features) found.mixture = nullptr;
    if (std::ssize(seen) == features) seen.clear();
    return {method.key,
            fmt::format("{} {}", translated(method.label), place + 1),
            std::move(found.labels),
            1,
            std::move(seen),
            found.mixture,
            found.logLikelihood};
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
    return gatherMembers(methods.empty() ? 0 : std::ssize(counts), notices, context, [&](Index i) {
        const MemberRow row{.method = methods[i % methods.size()], .features = settings.real(kPoolSubspace)};
        return std::vector{fitMember(data, row, counts[i], i, settings, seed, context)};
    });
}

MemberRows generatedRows(const Names& methods, const Settings& settings, int k, Seed seed) {
    Random random(seed);
    const auto counts = plannedCounts(settings, k, random);
    MemberRows rows;
    for (std::size_t first = 0; first < std::min(methods.size(), counts.size()); ++first) {
        std::map<int, int> times;
        for (std::size_t i = first; i < counts.size(); i += methods.size()) ++times[counts[i]];
        for (const auto& [count, often] : times) {
            // A row takes the counts of its range in turn, so they must be about equally frequent.
            MemberRow* last = rows.empty() ? nullptr : &rows.back();
            if (last && last->method == methods[first] && last->maxK + 1 == count &&
                std::abs(often - times[last->minK]) <= 1) {
                last->maxK = count;
                last->count += often;
            } else {
                rows.push_back({methods[first], often, count, count, settings.real(kPoolSubspace)});
            }
        }
    }
    return rows;
}

std::vector<Member> fitMemberRows(const Dataset& data, const MemberRows& rows, const Settings& settings, int k,
                                  Seed seed, Notices& notices, const RunContext& context) {
    struct Planned {
        const MemberRow* row = nullptr;
        int k = 0;
        Index place = 0;
    };
    std::vector<Planned> planned;
    // Rows that are off keep their places, so that the others' members stay as they were.
    Index place = 0;
    for (const MemberRow& row : rows) {
        for (int i = 0; i < row.count && row.on; ++i)
            planned.push_back({&row, row.minK == 0 ? k : row.minK + i % (row.maxK - row.minK + 1), place + i});
        place += row.count;
    }
    if (std::ssize(planned) > limits::kPoolMembers) {
        throw InputError(
            phrase("A pool holds at most {} base clusterings, not {}.", limits::kPoolMembers, planned.size()),
            "bad-setting", {{phrase("Ask for fewer"), kPoolMembers.key}});
    }
    return gatherMembers(std::ssize(planned), notices, context, [&](Index i) {
        return std::vector{fitMember(data, *planned[i].row, planned[i].k, planned[i].place, settings, seed, context)};
    });
}

Member memberOf(const std::string& method, Clustering found) {
    return {method,
            translated(clusterer(method).label),
            std::move(found.labels),
            1,
            {},
            found.mixture,
            found.logLikelihood};
}

std::vector<Member> membersOf(const std::string& method, const Dataset& data, const ClusterRequest& request,
                              const RunContext& context) {
    std::vector<Member> members;
    for (Clustering& found : clusterer(method).fitWithModels(data, request, context))
        members.push_back(memberOf(method, std::move(found)));
    return members;
}

std::vector<Member> clusterWithEach(const Dataset& data, const Names& methods, const ClusterRequest& request,
                                    Notices& notices, const RunContext& context) {
    return gatherMembers(std::ssize(methods), notices, context,
                         [&](Index i) { return membersOf(methods[i], data, request, context); });
}

}  // namespace tessera
