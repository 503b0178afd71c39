#include <QFormLayout>
#include <QLineEdit>

#include "core/score/lookup.h"
#include "core/views/segment_views.h"
#include "ui/deliver/result_page.h"
#include "ui/pages/page.h"

namespace tessera {
namespace {

class LookupPage : public ResultPage {
public:
    explicit LookupPage(Session& shown) : ResultPage(shown, {&Session::studyChanged, &Session::dataChanged}) {}

private:
    QWidget* build() override {
        return beside("lookup", {label(say("Type in one customer. A blank counts as missing.")), fields_});
    }

    void refresh() override {
        const auto study = session.study();
        auto* form = new QWidget;
        auto* layout = new QFormLayout(form);
        layout->setContentsMargins({});
        typed_.clear();
        for (const auto& [name, type] : lookupFields(*study)) {
            const Column* column = study->customers->table.find(name);
            auto* edit =
                new QLineEdit(qt(typed_[name] = column ? column->text(study->breakdown.segments[0].typical.empty()
                                                                          ? 0
                                                                          : study->breakdown.segments[0].typical[0])
                                                       : ""));
            edit->setObjectName(qt("field." + name));
            edit->setAccessibleName(qt(labelOf(name, study->labels)));
            edit->setPlaceholderText(type == ColumnType::Date ? "2025-03-31" : "");
            layout->addRow(label(edit->accessibleName()), edit);
            connect(edit, &QLineEdit::textEdited, this, [this, field = name](const QString& text) {
                typed_[field] = text.toStdString();
                lookUp();
            });
        }
        refill(*fields_, {form});
        lookUp();
    }

    void lookUp() {
        const auto work = [study = session.study(), typed = typed_](const RunContext& context) {
            const Lookup found = lookUpCustomer(*study, typed, context);
            if (found.segment == kNoLabel)
                return std::vector<ReportBlock>{Paragraph{phrase("Excluded:"), found.remark}};
            const Segment segment = study->segments()[found.segment];
            std::vector<ReportBlock> blocks{
                Facts{{{titleOf(segment), phrase("confidence {}", percent(found.confidence, 0))}}}};
            if (found.second != kNoLabel)
                blocks.emplace_back(Paragraph{phrase("Next closest:"), titleOf(study->segments()[found.second])});
            if (!found.remark.empty())
                blocks.emplace_back(
                    Notice{Notice::Level::Warning, Notice::Topic::Result, found.remark + ".", "flagged"});
            blocks.insert(blocks.end(), {Paragraph{phrase("Who they are."), segment.wording.description},
                                         Paragraph{phrase("What to do."), segment.wording.action}});
            return blocks;
        };
        session.jobs.run(job("lookup", false), work,
                         [this](const std::vector<ReportBlock>& blocks) { showBlocks(blocks); });
    }

    QWidget* fields_ = held(new QWidget);
    NameMap typed_;
};

}  // namespace

Page* lookupPage(Session& session) { return new LookupPage(session); }

}  // namespace tessera
