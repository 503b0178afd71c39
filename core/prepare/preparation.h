#pragma once

#include "core/forecast/forecast.h"
#include "core/prepare/steps.h"
#include "core/schema/outcomes.h"

namespace tessera {

/// The way from a file's rows to customers with features. It holds no data. It is fitted once, and then replayed on any
/// table with the same columns, here or as SQL.
struct Preparation {
    Schema schema;
    std::vector<Step> steps;
    /// Empty where rows are known by their number.
    std::string id;
    /// Those of each stage in turn. A customer needs one of them, or every one.
    Names inputs;
    bool needsEveryInput = false;
    /// The columns that only describe.
    Names described;
    /// A formula for what each customer is worth; may be empty.
    std::string value;
    /// What it takes for the customer, the date and the value, in a sentence.
    std::string reading;
    /// Scoring remarks on each customer with a value that was filled in.
    bool remarksOnFills = true;
    /// Those of the goal come first, and are this many.
    Outcomes outcomes;
    int goalParts = 0;
    /// The goal's own columns, those made from them, and those that give it away. No segment may rest on them.
    Names setAside;
    /// Its formulas are among the steps.
    std::optional<Forecast> forecast;
    /// The columns of order lines by which spend is broken down, such as a product or a country.
    Names assortments;

    std::span<const Outcome> goal() const { return std::span(outcomes).first(goalParts); }
    /// Only what leads to these features, the value and the forecast, so that later data may lack the rest.
    Preparation forScoring(Names features) const;

    /// The first step of that kind; null if there is none.
    template <class Kind>
    const Kind* find() const {
        const auto found =
            std::ranges::find_if(steps, [](const Step& step) { return std::holds_alternative<Kind>(step); });
        return found == steps.end() ? nullptr : &std::get<Kind>(*found);
    }

    /// The schema's columns that the steps, the value and the given features read.
    std::vector<const ColumnSchema*> columnsRead(Names features, bool withValue = true) const;

    bool operator==(const Preparation&) const = default;
};

struct Customers {
    /// A row for each customer, also the excluded, with the formulas and features as further columns.
    Table table;
    Column ids;
    Exclusions exclusions;
    /// Empty without a measure of value.
    std::vector<double> values;
    /// From the file's rows to the segments; rows that are added up have a second, for what they add up to.
    std::vector<Ledger> ledgers;
    Coverage coverage;
    /// Where several rows share an id, numbers each row's; otherwise empty.
    Labels people;
    /// For each of the preparation's outcomes, every customer's result. Only a study's own customers have them.
    std::vector<std::vector<double>> outcomes;
    /// Those that were added up, until the study has drawn on them; otherwise null.
    std::shared_ptr<const Passage::Lines> lines;
};

/// The first phase: whoever adds a step sees what the steps before it have made.
class Fitting {
public:
    Fitting(const Table& source, Schema schema, const Circumstances& given);
    Fitting(const Fitting&) = delete;
    Fitting& operator=(const Fitting&) = delete;
    ~Fitting() = default;

    void add(Step step);
    const Table& table() const { return rows_.table; }
    const Exclusions& exclusions() const { return rows_.exclusions; }
    /// Once an Aggregate has added them up.
    const Passage::Lines& lines() const { return *rows_.lines; }
    const Coverage& coverage() const { return rows_.coverage; }
    const Circumstances& given() const { return rows_.given; }
    Notices& notices() { return rows_.notices; }
    /// What the rows are, in the plural, for questions about them.
    void setUnit(std::string unit) { rows_.unit = std::move(unit); }
    /// Marks a column as one of ids.
    ColumnSchema& identify(const std::string& column);
    /// Once the inputs are chosen. Only the notices are left afterwards.
    Customers finish();

    Preparation preparation;

private:
    Passage rows_;
};

/// The second phase. `features` are the model's inputs, which may be more than the preparation's.
Customers replay(const Preparation& preparation, const Names& features, Table source, const Circumstances& given,
                 Notices& notices);

/// The same on the query's table. Gives what stands for the id.
std::string replayInSql(const Preparation& preparation, const Names& features, SqlPassage& rows);

}  // namespace tessera
