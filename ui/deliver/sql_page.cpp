#include <QApplication>
#include <QClipboard>
#include <QFontDatabase>
#include <QPlainTextEdit>

#include "core/files/outputs.h"
#include "core/sql/export.h"
#include "ui/deliver/result_page.h"
#include "ui/pages/page.h"
#include "ui/widgets/notice_list.h"

namespace tessera {
namespace {

class SqlPage : public ResultPage {
public:
    explicit SqlPage(Session& shown) : ResultPage(shown, {&Session::studyChanged, &Session::dataChanged}) {}

private:
    QWidget* build() override {
        text_ = new QPlainTextEdit;
        text_->setObjectName("sql");
        text_->setAccessibleName(say("The query"));
        text_->setReadOnly(true);
        text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        QWidget* buttons =
            row({button(
                     say("Copy"), "copySql", [this] { QApplication::clipboard()->setText(qt(select_)); }, "primary"),
                 button(say("Save…"), "saveSql", [this] {
                     exportFile("segments.sql", say("SQL (*.sql)"),
                                [sql = select_](QFileDevice& file, const std::string&, const RunContext&) {
                                    writeAll(file, sql);
                                    return Notices();
                                });
                 })});
        form_ = ownForm({&kSqlDialect, &kSqlTable, &kSqlSecondTable});
        QWidget* controls =
            card({label(say("One query with which your database gives every row its segment.")), form_, buttons});
        return sideBySide("sql", column({controls, notices_, {}}), text_, 32, 68);
    }

    void refresh() override {
        form_->showOnly(session.study()->preparation.find<Join>() ? Params{&kSqlDialect, &kSqlTable, &kSqlSecondTable}
                                                                  : Params{&kSqlDialect, &kSqlTable});
        const auto show = [this](const SqlExport& sql) {
            select_ = sql.select;
            text_->setPlainText(qt(shortened(select_, 8000)));
            notices_->setNotices(sql.notices);
        };
        session.jobs.run(
            {"sql", this, false, [show](const Notice& failure) { show({.notices = {failure}}); }},
            [study = session.study(), given = settings](const RunContext&) { return exportSql(*study, given); }, show);
    }

    NoticeList* notices_ = held(new NoticeList);
    SettingsForm* form_ = nullptr;
    QPlainTextEdit* text_ = nullptr;
    std::string select_;
};

}  // namespace

Page* sqlPage(Session& session) { return new SqlPage(session); }

}  // namespace tessera
