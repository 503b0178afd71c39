#include "ui/pages/page.h"

#include <QEvent>

#include "core/files/outputs.h"
#include "core/io/csv_writer.h"
#include "core/recipe/recipe.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/theme.h"

namespace tessera {

Page::Page(Session& shown, Signals signals) : session(shown) {
    message_->setAlignment(Qt::AlignCenter);
    message_->setObjectName("obstacle");
    fill(*this, {{message_, 1}}, kSpacing);
    soon_.setSingleShot(true);
    connect(&soon_, &QTimer::timeout, this, &Page::catchUp);
    for (const auto signal : signals) connect(&session, signal, this, &Page::invalidate);
}

void Page::invalidate() {
    stale_ = true;
    if (isVisible()) soon_.start(0);
}

Page* Page::built() {
    content_ = build();
    content_->hide();
    layout()->addWidget(content_);
    content_->ensurePolished();
    return this;
}

void Page::showEvent(QShowEvent* /*event*/) {
    if (stale_) soon_.start(0);
}

void Page::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) invalidate();
}

void Page::catchUp() {
    const QString blocked = obstacle();
    message_->setText(blocked);
    message_->setVisible(!blocked.isEmpty());
    if (!content_ && blocked.isEmpty()) {
        // In a turn of its own, so that no one turn of the event loop is long.
        built();
        soon_.start(0);
        return;
    }
    stale_ = false;
    if (blocked.isEmpty()) refresh();
    if (content_) content_->setVisible(blocked.isEmpty());
}

QString Page::needsData() const {
    if (session.data()) return {};
    return session.project().data.empty() ? say("Open a customer file on the Data page first.")
                                          : say("The data is not loaded yet. See the Data page.");
}

QString Page::needsStudy() const {
    return session.study() ? QString() : session.data() ? say("Press Run to find segments.") : needsData();
}

QString Page::needsStudyData() const {
    if (!session.study()) return needsStudy();
    return session.study()->hasData()
               ? QString()
               : say("This view needs the data that the study was made from. Find it on the Data page, or run again.");
}

SettingsForm* Page::recipeForm(const Params& params) {
    return new SettingsForm(params, [this, params](const Settings& changed, const QString& action) {
        session.setRecipe(only(changed, params).over(without(session.recipe(), params)), action);
    });
}

NoticeList* Page::recipeNotices() {
    return held(new NoticeList([this](const Remedy& remedy) {
        const bool wasAsked = !session.problems(Notice::Topic::Model).empty();
        const auto recipe = remedied(this, remedy, session.recipe(), recipeParams(), columnNames());
        if (!recipe) return;
        session.setRecipe(*recipe, qt(remedy.label));
        if (wasAsked) session.run();
    }));
}

Names Page::columnNames() const {
    Names names = session.data() ? session.data()->import.table.names() : Names();
    for (const std::string& line : session.recipe().names(kFormulas))
        names.emplace_back(trimmed(line.substr(0, line.find('='))));
    return names;
}

void Page::exportFile(const QString& suggestion, const QString& filters,
                      const std::function<Notices(QFileDevice&, const std::string&, const RunContext&)>& write) {
    const std::string path = askSavePath(this, say("Export"), suggestion, filters);
    if (path.empty()) return;
    Names inputs = session.inputs();
    inputs.push_back(session.path());
    const auto work = [path, inputs, write](const RunContext& context) {
        context.report(phrase("Exporting"));
        Outputs outputs(inputs);
        Notices notices = write(forSpreadsheets(outputs.open(path)), path, context);
        outputs.commit();
        return notices;
    };
    session.jobs.run({"export " + qt(path), &session, true}, work, [&session = session, path](const Notices& notices) {
        Q_EMIT session.announced(say("Wrote {}", path));
        for (const Notice& notice : notices) Q_EMIT session.warned(notice);
    });
}

}  // namespace tessera
