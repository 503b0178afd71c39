#pragma once

#include "ui/widgets/parts.h"

namespace tessera {

/// A form made from parameter specs, with the expert ones folded away. A bad value is explained beside its field.
class SettingsForm : public QWidget {
public:
    using OnChange = std::function<void(const Settings& settings, const QString& action)>;

    enum class Experts : std::uint8_t { Folded, Shown };

    SettingsForm(const Params& params, OnChange onChange, Experts experts = Experts::Folded);

    /// What a parameter that is not set will run as, where that is not its own default.
    void setDefaults(const Settings& defaults);
    /// `columns` are offered wherever a column is asked for.
    void setSettings(const Settings& settings, const Names& columns = {});
    /// Hides the fields of the other parameters.
    void showOnly(const Params& params);

private:
    struct Field {
        const Param* param = nullptr;
        QWidget* whole = nullptr;
        QLabel* error = nullptr;
        std::function<void()> load;
    };

    QWidget* editorFor(Field& field);
    QWidget* lineEditor(Field& field);
    QWidget* linesEditor(Field& field);
    QWidget* choiceEditor(Field& field);
    QWidget* checklistEditor(Field& field);
    void commit(const Field& field, const std::function<void(Settings&)>& change);

    OnChange onChange_;
    Settings settings_;
    Settings defaults_;
    /// The settings over the defaults.
    Settings shown_;
    Names columns_;
    std::vector<Field> fields_;
    QWidget* experts_ = nullptr;
};

}  // namespace tessera
