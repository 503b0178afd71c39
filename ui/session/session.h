#pragma once

#include <QUndoStack>

#include "core/import/import.h"
#include "core/project/project.h"
#include "ui/session/jobs.h"

namespace tessera {

struct LoadedData {
    Import import;
    Seed fingerprint = 0;
    /// The `import.*` settings that it was read with.
    Settings settings;
};

/// Customers picked in one view, which the others show too.
struct Selection {
    /// A place in the study's breakdown, if they are a whole segment.
    int segment = -1;
    /// Otherwise these rows; null for no selection.
    std::shared_ptr<const Rows> rows;

    bool isEmpty() const { return segment < 0 && !rows; }
    /// All customers where it is empty. It takes a pass over them.
    Rows rowsIn(const Study& study) const;
};

/// The open document: data, recipe, runs and undo. It keeps the shown study in step with the recipe's edits.
class Session : public QObject {
    Q_OBJECT

public:
    Session();

    const Project& project() const { return project_; }
    const Settings& recipe() const { return project_.recipe; }
    const std::shared_ptr<const LoadedData>& data() const { return data_; }
    std::shared_ptr<const Study> study() const {
        return project_.current < 0 ? nullptr : project_.runs[project_.current].study;
    }
    const Selection& selection() const { return selection_; }
    /// The project's file; empty until it is saved.
    const std::string& path() const { return path_; }
    bool isModified() const { return revision_ != savedRevision_; }
    /// The settings or the data have moved on since the shown study was run.
    bool isStale() const;
    /// Why the last step on that topic failed, if it did.
    Notices problems(Notice::Topic topic) const;
    /// Everything that an export must not overwrite.
    Names inputs() const;

    /// A data file or database, as a new project.
    void openData(const std::string& location, const Settings& recipe = {});
    /// With `onRecovered`, which is called once it is open, the work counts as unsaved and has no file of its own yet.
    void openProject(const std::string& path, const std::function<void()>& onRecovered = {});
    /// The same project on the data at another place.
    void relink(const std::string& location);
    void save(const std::string& path, const std::function<void()>& then = {});

    /// Undoable.
    void setRecipe(const Settings& recipe, const QString& action);
    void showRun(int place);
    void run();
    /// A study that was made on the way to something else, as a run of its own.
    void showStudy(const std::shared_ptr<const Study>& study) { addRun(study, study->recipe); }
    void setUplift(Uplift uplift);
    void select(Selection selection);
    /// Selects them, and asks for their list.
    void showCustomers(Rows rows);
    /// For the run that is shown, unless its segments have changed meanwhile.
    void setScoring(Scoring scoring);

    QUndoStack undoStack;

Q_SIGNALS:
    /// Another project has taken this one's place.
    void replaced();
    void dataChanged();
    void recipeChanged();
    void studyChanged();
    void selectionChanged();
    void problemsChanged();
    void modifiedChanged();
    /// A run has finished, or there is another reason to look at the segments.
    void resultsWanted();
    void customersWanted();
    void segmentWanted();
    /// Good news, in passing.
    void announced(const QString& news);
    /// About a file that was written.
    void warned(const tessera::Notice& notice);
    void frontGrew(const std::vector<tessera::FrontPoint>& front);

private:
    struct State {
        Settings recipe;
        int current = -1;
    };
    class Swap;

    void replace(Project project, const std::string& path);
    void push(State state, const QString& action);
    void apply(const State& state);
    void loadData(bool suggestPreset);
    void addRun(const std::shared_ptr<const Study>& study, const Settings& recipe);
    void followEdits();
    void setStudy(std::shared_ptr<const Study> study);
    void setProblem(Notice::Topic topic, Notice problem);
    void takeEditsOf(const Study& study);
    Jobs::Job job(const QString& lane, Notice::Topic topic);
    void touch();

    Project project_;
    std::string path_;
    std::shared_ptr<const LoadedData> data_;
    /// What the data was last asked to be read with.
    Settings reading_;
    Selection selection_;
    std::map<Notice::Topic, Notice> problems_;
    bool runWhenLoaded_ = false;
    /// Counts the projects that have been open.
    int opened_ = 0;
    int revision_ = 0;
    int savedRevision_ = 0;

public:
    /// Last, so that its threads end before anything else goes.
    Jobs jobs;
};

}  // namespace tessera
