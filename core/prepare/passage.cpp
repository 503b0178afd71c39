#include "core/prepare/passage.h"

namespace tessera {

void askUnlessAccepted(const Settings& settings, const std::string& code, const std::string& question,
                       const std::string& goOn) {
    if (settings.entry(kAccepted, code).empty())
        throw InputError(question, code, {{goOn, kAccepted.key + "." + code, "yes"}});
}

Settings acceptingAll(Settings settings) {
    return settings.setEntry(kAccepted, "lost-lines", "yes").setEntry(kAccepted, "short-period", "yes");
}

std::string SqlPassage::kept() {
    Names all;
    for (const std::string& condition : conditions_) all.push_back("(" + condition + ")");
    const std::string flag =
        query.let(all.empty() ? "1" : fmt::format("CASE WHEN {} THEN 1 ELSE 0 END", chainedInSql(all, " AND ")));
    conditions_ = {flag + " = 1"};
    return flag;
}

void SqlPassage::restart() {
    conditions_.clear();
    scope.clear();
}

}  // namespace tessera
