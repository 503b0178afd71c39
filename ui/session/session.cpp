#include "ui/session/session.h"

#include "core/base/labels.h"
#include "core/files/outputs.h"
#include "core/import/database.h"
#include "core/import/import_params.h"
#include "core/recipe/recipe.h"
#include "core/recipe/sources.h"
#include "ui/session/words.h"

namespace tessera {
namespace {

using Topic = Notice::Topic;

/// `recipe` with the edits and report settings of `edited`.
Settings withEditsOf(Settings recipe, const Settings& edited) {
    for (const Param* param : paramsAfterFit()) recipe.set(*param, edited.value(*param));
    return recipe;
}

/// The run's edits, under whatever was changed while it ran: settings, and edits of segments that are still the same.
Settings afterRun(Settings now, const Settings& asked, const Study& study) {
    for (const Param* param : editParams()) {
        NameMap entries = now.map(*param);
        // An entry that was removed counts as one that was emptied.
        for (const auto& entry : asked.map(*param)) entries.try_emplace(entry.first);
        now.set(*param, study.recipe.value(*param));
        if (param == &kProfiles || param == &kKeptNames || holdsPlaces(*param)) continue;
        for (const auto& [code, value] : entries) {
            const bool ended = study.isNew(code) || (param == &kMerges && study.isNew(value));
            if (value != asked.entry(*param, code) && !ended) now.setEntry(*param, code, value);
        }
    }
    return now;
}

}  // namespace

class Session::Swap : public QUndoCommand {
public:
    Swap(Session& session, State state, const QString& action)
        : QUndoCommand(action), session_(session), state_(std::move(state)) {}

    void redo() override { session_.apply(std::exchange(state_, {session_.recipe(), session_.project_.current})); }
    void undo() override { redo(); }

private:
    Session& session_;
    State state_;
};

Rows Selection::rowsIn(const Study& study) const {
    if (rows) return *rows;
    return segment < 0 ? allRows(study.customers->ids.size())
                       : study.placement->rowsIn(study.placement->codes[segment]);
}

Session::Session() { qRegisterMetaType<std::vector<FrontPoint>>(); }

bool Session::isStale() const {
    return study() && (!sameClusterings(study()->recipe, recipe()) ||
                       (data_ && !study()->ownTable && data_->fingerprint != study()->fingerprint));
}

Notices Session::problems(Topic topic) const {
    return problems_.contains(topic) ? Notices{problems_.at(topic)} : Notices();
}

Names Session::inputs() const { return {project_.data, recipe().text(kJoinFile)}; }

void Session::setProblem(Topic topic, Notice problem) {
    if (problem.text.empty() && problems_.erase(topic) == 0) return;
    problem.level = Notice::Level::Warning;
    problem.topic = topic;
    if (!problem.text.empty()) problems_[topic] = std::move(problem);
    Q_EMIT problemsChanged();
}

Jobs::Job Session::job(const QString& lane, Topic topic) {
    setProblem(topic, {});
    return {lane, this, true, [this, topic](const Notice& failure) { setProblem(topic, failure); }};
}

void Session::touch() {
    ++revision_;
    Q_EMIT modifiedChanged();
}

void Session::replace(Project project, const std::string& path) {
    for (const char* lane : {"open", "data", "run", "edit", "uplift", "score"}) jobs.cancel(lane);
    jobs.dispose(std::make_shared<std::pair<Project, std::shared_ptr<const LoadedData>>>(
        std::exchange(project_, std::move(project)), std::exchange(data_, nullptr)));
    path_ = path;
    selection_ = {};
    problems_.clear();
    runWhenLoaded_ = false;
    ++opened_;
    savedRevision_ = ++revision_;
    undoStack.clear();
    for (const auto signal : {&Session::replaced, &Session::dataChanged, &Session::recipeChanged,
                              &Session::studyChanged, &Session::problemsChanged, &Session::modifiedChanged}) {
        Q_EMIT(this->*signal)();
    }
}

void Session::openData(const std::string& location, const Settings& recipe) {
    replace({location, recipe}, {});
    loadData(true);
}

void Session::openProject(const std::string& path, const std::function<void()>& onRecovered) {
    jobs.run(
        {"open", this, true}, [path](const RunContext& context) { return loadProject(path, context); },
        [this, path, onRecovered](Project project) {
            replace(std::move(project), onRecovered ? "" : path);
            if (onRecovered) {
                touch();
                onRecovered();
            }
            // A project may come from anyone, so its database is reached only when the user asks.
            if (isDatabaseUrl(project_.data)) {
                reading_ = only(recipe(), importParams());
                setProblem(Topic::Data,
                           {.text = phrase("The data is in {}. Use Find the data to connect.", project_.dataName()),
                            .code = "not-connected"});
            } else {
                loadData(false);
            }
            if (study()) Q_EMIT resultsWanted();
        });
}

void Session::relink(const std::string& location) {
    project_.data = location;
    touch();
    loadData(false);
}

void Session::loadData(bool suggestPreset) {
    reading_ = only(recipe(), importParams());
    const auto read = [location = project_.data, settings = reading_, recipe = recipe(),
                       suggestPreset](const RunContext& context) {
        auto data = std::make_shared<LoadedData>(
            LoadedData{.import = readData(location, recipe, context), .settings = settings});
        data->fingerprint = fingerprintOf(data->import.table, context);
        return std::pair(data, suggestPreset ? suggestRecipe(data->import.table, recipe) : recipe);
    };
    Jobs::Job reading = job("data", Topic::Data);
    reading.onFailure = [this](const Notice& failure) {
        runWhenLoaded_ = false;
        jobs.dispose(std::exchange(data_, nullptr));
        setProblem(Topic::Data, failure);
        Q_EMIT dataChanged();
    };
    jobs.run(reading, read, [this, before = recipe()](const auto& result) {
        jobs.dispose(std::exchange(data_, result.first));
        if (recipe() == before && result.second != before) {
            project_.recipe = result.second;
            Q_EMIT recipeChanged();
        }
        Q_EMIT dataChanged();
        followEdits();
        if (std::exchange(runWhenLoaded_, false)) run();
    });
}

void Session::save(const std::string& path, const std::function<void()>& then) {
    const auto write = [project = project_, path, inputs = inputs()](const RunContext& context) {
        context.report(phrase("Saving"));
        Outputs outputs(inputs);
        writeAll(outputs.openProject(path), projectBytes(project, path, context));
        outputs.commit();
        return true;
    };
    jobs.run({"save", this, true}, write, [this, path, then, revision = revision_, opened = opened_](bool) {
        if (opened_ == opened) std::tie(path_, savedRevision_) = std::pair(path, revision);
        Q_EMIT modifiedChanged();
        if (then) then();
    });
}

void Session::push(State state, const QString& action) {
    if (state.recipe == recipe() && state.current == project_.current) return;
    undoStack.push(new Swap(*this, std::move(state), action));
}

void Session::setRecipe(const Settings& recipe, const QString& action) { push({recipe, project_.current}, action); }

void Session::showRun(int place) {
    push({project_.runs[place].study->recipe, place}, say("Show run {}", project_.runs[place].number));
}

void Session::apply(const State& state) {
    project_.recipe = state.recipe;
    setProblem(Topic::Model, {});
    if (std::exchange(project_.current, state.current) != state.current) {
        selection_ = {};
        Q_EMIT studyChanged();
    }
    touch();
    Q_EMIT recipeChanged();
    if (only(recipe(), importParams()) != reading_) loadData(false);
    followEdits();
}

void Session::setStudy(std::shared_ptr<const Study> study) {
    if (study->placement->codes != this->study()->placement->codes && !selection_.rows) selection_ = {};
    jobs.dispose(std::exchange(project_.runs[project_.current].study, std::move(study)));
    Q_EMIT studyChanged();
}

/// A run adds its segments' profiles, which must go along with the edits into every undo.
void Session::takeEditsOf(const Study& study) { project_.recipe = withEditsOf(recipe(), study.recipe); }

void Session::followEdits() {
    jobs.cancel("edit");
    const auto shown = study();
    if (!shown) return;
    const Settings wanted = withEditsOf(shown->recipe, recipe());
    const bool hasItsData = data_ && (shown->ownTable || data_->fingerprint == shown->fingerprint);
    const bool sameMembers = without(wanted, wordingParams()) == without(shown->recipe, wordingParams());
    if (sameMembers && wanted != shown->recipe) {
        auto reworded = std::make_shared<Study>(*shown);
        reworded->recipe = wanted;
        setStudy(std::move(reworded));
    }
    if (sameMembers && (shown->hasData() || !hasItsData)) {
        setProblem(Topic::Result, {});
    } else if (!hasItsData) {
        setProblem(Topic::Result,
                   {.text = phrase(
                        "This change needs the data that the study was made from. Find it on the Data page, or undo."),
                    .code = "no-data"});
    } else {
        const auto rework = [shown, wanted, data = data_](const RunContext& context) {
            return std::make_shared<const Study>(
                runStudy(shown->ownTable ? *shown->ownTable : data->import.table, wanted, context,
                         {.previous = shown.get(), .notices = data->import.notices, .onlyEdits = true}));
        };
        jobs.run(job("edit", Topic::Result), rework, [this, edited = !sameMembers](std::shared_ptr<const Study> study) {
            takeEditsOf(*study);
            setStudy(std::move(study));
            if (edited) touch();
        });
    }
}

void Session::run() {
    runWhenLoaded_ = jobs.isRunning("data");
    if (!data_ || runWhenLoaded_) return;
    const auto work = [this, data = data_, asked = recipe(), earlier = study()](const RunContext& context) {
        const auto onFront = [this](const std::vector<FrontPoint>& front) { Q_EMIT frontGrew(front); };
        return std::make_shared<const Study>(runStudy(
            data->import.table, asked, context, {earlier.get(), data->import.notices, onFront, false, earlier.get()}));
    };
    jobs.run(job("run", Topic::Model), work, [this, asked = recipe()](const std::shared_ptr<const Study>& study) {
        addRun(study, afterRun(recipe(), asked, *study));
    });
}

void Session::addRun(const std::shared_ptr<const Study>& study, const Settings& recipe) {
    const int number = project_.runs.empty() ? 1 : project_.runs.back().number + 1;
    project_.runs.push_back({number, study});
    push({recipe, countOf(project_.runs) - 1}, say("Run {}", number));
    Q_EMIT resultsWanted();
}

void Session::setUplift(Uplift uplift) {
    project_.uplift = std::make_shared<const Uplift>(std::move(uplift));
    touch();
    Q_EMIT studyChanged();
}

void Session::showCustomers(Rows rows) {
    select({.rows = std::make_shared<const Rows>(std::move(rows))});
    Q_EMIT customersWanted();
}

void Session::setScoring(Scoring scoring) {
    if (!study() || !scoring.isOf(*study())) return;
    project_.runs[project_.current].scoring = std::make_shared<const Scoring>(std::move(scoring));
    touch();
    Q_EMIT studyChanged();
}

void Session::select(Selection selection) {
    selection_ = std::move(selection);
    Q_EMIT selectionChanged();
}

}  // namespace tessera
