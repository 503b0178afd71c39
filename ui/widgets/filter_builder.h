#pragma once

#include <QLineEdit>
#include <QWidget>
#include <memory>

#include "core/study/study.h"
#include "ui/session/jobs.h"

class QComboBox;

namespace tessera {

/// A condition on customers, made by ticking values and sliding bounds, or typed.
class FilterBuilder : public QWidget {
public:
    /// `onChange` is called when the user has changed the formula.
    FilterBuilder(Jobs& jobs, std::function<void()> onChange);

    /// It must have its data.
    void setStudy(std::shared_ptr<const Study> study);
    std::string formula() const { return formula_->text().trimmed().toStdString(); }
    /// Keeps the ticks and bounds only if it is the formula that they give.
    void setFormula(const std::string& formula);

private:
    void addCondition(const std::string& column);
    void compose();
    void clearConditions();

    Jobs& jobs_;
    std::function<void()> onChange_;
    std::shared_ptr<const Study> study_;
    /// What was typed before the first tick, and holds beside the conditions.
    std::string typed_;
    /// Each gives its formula, which is empty if it lets everyone pass.
    std::vector<std::pair<QWidget*, std::function<std::string()>>> conditions_;
    QWidget* rows_ = new QWidget;
    QComboBox* columns_ = nullptr;
    QLineEdit* formula_ = new QLineEdit;
};

}  // namespace tessera
