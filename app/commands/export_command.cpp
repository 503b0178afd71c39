#include "app/commands/export_command.h"

#include "core/base/limits.h"
#include "core/import/database_address.h"
#include "core/io/list_file.h"
#include "core/io/result_json.h"
#include "core/recipe/recipe.h"
#include "core/recipe/sources.h"
#include "core/views/campaign_views.h"

namespace tessera {
namespace {

void exportList(const Invocation& call) {
    const Project project = loadProject(call.argument(0), call.context);
    Params params = campaignParams();
    appendNew(params, {&kSeed, &kCsvExact});
    Settings asked = only(project.requireStudy().recipe, {&kSeed, &kCsvExact});
    asked = call.settings(params,
                          {{"where", &kCampaignWhere},
                           {"rank-by", &kCampaignRank},
                           {"top", &kCampaignTop},
                           {"holdout", &kCampaignHoldout}},
                          asked.set(kCampaignSegments, split(call.option("segments"), ',')));
    if (call.has("top")) call.count("top", 1, limits::kRows);
    Outputs outputs = call.outputs({project.data, call.option("data"), project.requireStudy().recipe.text(kJoinFile)});
    const std::string path = call.required("o");
    QFileDevice& file = outputs.open(path);

    const auto [study, source] = attachData(call, project, project.requireStudy().recipe);
    const Table own = ownColumns(study, source);
    const Campaign campaign = planCampaign(study, own, asked, call.context);
    const Notices notices = writeList(study, own, campaign, file, path, asked, call.context);
    outputs.commit();
    call.tell(notices);
    const Campaign::Sensitivity& smallest = campaign.sensitivity;
    call.answer({{"rows", toJson(std::ssize(campaign.rows))},
                 {"eligible", toJson(campaign.eligible)},
                 {"control", toJson(campaign.controls())},
                 {"detectable", QJsonObject{{"base_rate", toJson(smallest.baseRate)},
                                            {"rate", toJson(smallest.rate)},
                                            {"value", toJson(smallest.value)}}},
                 {"notices", toJson(notices)}},
                campaignBlocks(study, campaign));
}

}  // namespace

AttachedStudy attachData(const Invocation& call, const Project& project, const Settings& recipe) {
    const Study& stored = project.requireStudy();
    // A project may come from anyone, so its database is reached only when the user asks.
    if (!call.has("data") && isDatabaseUrl(project.data))
        throw InputError(phrase("The study's data is in {}. Give its address with --data.", project.dataName()),
                         "no-data");
    Import import = readData(call.has("data") ? call.option("data") : project.data, stored.recipe, call.context);
    if (fingerprintOf(import.table, call.context) != stored.fingerprint)
        throw InputError(phrase("The data has changed since the segments were found. Run the study again, or name the "
                                "earlier file with --data."),
                         "data-changed");
    return {runStudy(import.table, recipe, call.context,
                     {.previous = &stored, .notices = import.notices, .onlyEdits = true}),
            std::move(import.table)};
}

Command exportCommand() {
    return {"export",
            {"PROJECT"},
            "Writes a list of customers with their own columns and their segment.",
            {outputOption("The list: .csv or .xlsx.", "FILE"),
             {"segments", "Only these segments, by code or name.", "1,3"},
             {"where", "Only customers for whom this holds.", "FORMULA"},
             {"top", "At most so many, with those held out.", "N"},
             {"rank-by", "The highest come first; by default the value.", "FORMULA"},
             {"holdout", "The share for a control group, such as 0.1.", "SHARE"},
             kDataOption},
            exportList};
}

}  // namespace tessera
