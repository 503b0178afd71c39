#pragma once

#include "core/prepare/encoder.h"
#include "core/segment/classifier.h"

namespace tessera {

/// One stage of the scoring model. It divides the customers of the parent segment.
struct StageModel {
    /// Empty for all customers.
    std::string parent;
    Encoder encoder;
    Classifier classifier;
    /// Each of the classifier's segments' code; merged segments share one.
    Names codes;

    /// Without repeats, in order.
    Names distinctCodes() const;
    /// Each of the classifier's segments' place among those.
    Labels placesOfClusters() const;
};

/// A segment that a formula defines, ahead of the model's.
struct RuleSegment {
    /// Its name, without the full stops and commas that divide codes.
    std::string code;
    /// In the columns' own names.
    std::string formula;
};

/// For each row, the place of the first rule that holds; kNoLabel if none does.
Labels firstRuleOf(const std::vector<RuleSegment>& rules, const Table& customers);

/// Orders 2 before 10, and 4.1 before 5.
bool codeBefore(const std::string& a, const std::string& b);
/// 4 for 4.2, and empty for 4.
std::string parentOfCode(const std::string& code);
/// 2 for 4.2.
int numberOfCode(const std::string& code);
std::string codeWithin(const std::string& parent, int number);

/// Where each customer is, as a place in `codes`; kNoLabel for one that is excluded.
struct Placement {
    Names codes{""};
    Labels segment;
    Labels second;
    /// 0 on the border with the second segment, and 1 on a prototype. Under latent classes, the segment's chance.
    std::vector<float> confidence;

    Placement() = default;
    Placement(Index rows, const Rows& kept);

    Rows rowsIn(const std::string& code) const;
    /// Divides the stage's parent segment. Gives each customer's place among the stage's distinctCodes().
    /// `told` may give a customer's place among those, whatever the model says; kNoLabel leaves it to the model.
    Labels apply(const StageModel& stage, const Table& customers, const RunContext& context, const Labels& told = {});
    /// Moves customers from the model's segments, which become their second, to those of the rules.
    void apply(const std::vector<RuleSegment>& rules, const Table& customers);
    /// Numbers the segments by these codes, which are those left undivided.
    void settle(const Names& leaves);
};

}  // namespace tessera
