#pragma once

#include <QFileDevice>
#include <QTimer>

#include "ui/session/session.h"
#include "ui/widgets/notice_list.h"
#include "ui/widgets/settings_form.h"

namespace tessera {

/// A view of the session. It is built when it is first seen, and refreshed only while it is in sight.
class Page : public QWidget {
public:
    using Signals = std::initializer_list<void (Session::*)()>;

    Page(Session& shown, Signals signals);

    void invalidate();
    /// Builds the page before it is seen, where building it then would stall the window.
    Page* built();

protected:
    virtual QWidget* build() = 0;
    virtual void refresh() = 0;
    /// What to do first, if the page has nothing to show yet.
    virtual QString obstacle() const { return {}; }

    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

    /// Owns a widget until build() places it, which may be never.
    template <class Widget>
    Widget* held(Widget* widget) {
        widget->setParent(&unplaced_);
        return widget;
    }

    QString needsData() const;
    QString needsStudy() const;
    QString needsStudyData() const;
    /// A form that edits the session's recipe.
    SettingsForm* recipeForm(const Params& params);
    /// Its buttons change the session's recipe, and take up a run that had stopped to ask.
    NoticeList* recipeNotices();
    /// The columns of the data, with the recipe's formulas.
    Names columnNames() const;
    /// Asks where, and has `write` fill the file off the window's thread. What it has to say is shown.
    void exportFile(const QString& suggestion, const QString& filters,
                    const std::function<Notices(QFileDevice& file, const std::string& path, const RunContext&)>& write);

    Session& session;

private:
    void catchUp();

    QLabel* message_ = label({}, "muted");
    QWidget* content_ = nullptr;
    QWidget unplaced_;
    QTimer soon_;
    bool stale_ = true;
};

Page* dataPage(Session& session);
Page* preparePage(Session& session);
Page* modelPage(Session& session);
/// A part of the Model page.
Page* membersPage(Session& session);

}  // namespace tessera
