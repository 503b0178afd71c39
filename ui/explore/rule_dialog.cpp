#include "ui/explore/rule_dialog.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>

#include "core/recipe/recipe.h"
#include "core/study/rule_segments.h"
#include "ui/session/words.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/filter_builder.h"

namespace tessera {
namespace {

/// Throws InputError for a formula that cannot be a rule.
Index customersMeeting(Study study, const std::string& name, const std::string& formula) {
    study.recipe = withRule({}, name, formula);
    const Labels ruled = firstRuleOf(ruleSegmentsOf(study), study.customers->table);
    return std::ranges::count_if(study.customers->exclusions.kept(), [&](int row) { return ruled[row] != kNoLabel; });
}

}  // namespace

void askRule(QWidget* parent, Session& session, const std::string& name) {
    constexpr int kWidth = 480;
    const auto study = session.study();
    QDialog dialog(parent);
    dialog.setWindowTitle(say("Segment by rule"));
    dialog.setMinimumWidth(kWidth);
    auto* title = new QLineEdit(qt(name));
    title->setObjectName("ruleName");
    title->setAccessibleName(say("Name"));
    title->setPlaceholderText(say("A name, such as VIP"));
    QLabel* count = label({}, "muted");
    count->setObjectName("ruleCount");
    const auto typedName = [&] { return replaced(title->text().simplified().toStdString(), "=", " "); };
    const auto allow = [&](bool allowed) {
        if (auto* buttons = dialog.findChild<QDialogButtonBox*>())
            buttons->button(QDialogButtonBox::Ok)->setEnabled(allowed);
    };

    FilterBuilder* filter = nullptr;
    const auto check = [&] {
        allow(false);
        session.jobs.cancel("rule");
        const bool taken =
            lowerCase(typedName()) != lowerCase(name) && !session.recipe().entry(kRules, typedName()).empty();
        count->setText(taken                       ? say("Another rule has that name.")
                       : filter->formula().empty() ? say("Add a condition.")
                                                   : QString());
        if (taken || filter->formula().empty()) return;
        session.jobs.run(
            {"rule", &dialog, false, [&](const Notice& failure) { count->setText(qt(failure.text)); }},
            [study, own = typedName().empty() ? "?" : typedName(), formula = filter->formula()](const RunContext&) {
                return customersMeeting(*study, own, formula);
            },
            [&](Index customers) {
                count->setText(say("{} of {} customers meet it.", grouped(toReal(customers)),
                                   grouped(toReal(study->ledger().used.count))));
                allow(!typedName().empty());
            });
    };
    filter = new FilterBuilder(session.jobs, check);
    filter->setStudy(study);
    filter->setFormula(session.recipe().entry(kRules, name));
    QObject::connect(title, &QLineEdit::textChanged, &dialog, check);
    QMetaObject::invokeMethod(&dialog, check, Qt::QueuedConnection);
    const bool accepted =
        execDialog(dialog, {label(say("Customers who meet the rule go to this segment, whatever the model says.")),
                            title,
                            filter,
                            {},
                            count});
    session.jobs.cancel("rule");
    if (!accepted) return;

    Settings recipe = session.recipe();
    Names order = ruleNamesOf(recipe);
    std::ranges::replace(order, name, typedName());
    if (!name.empty()) recipe.setEntry(kRules, name, "");
    recipe = withRule(recipe, typedName(), filter->formula());
    session.setRecipe(name.empty() ? recipe : recipe.set(kRuleOrder, order), say("Rule {}", typedName()));
}

}  // namespace tessera
