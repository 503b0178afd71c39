#pragma once

#include <QCheckBox>

#include "ui/widgets/settings_form.h"

namespace tessera {

/// Every consensus method, to be ticked by its name, with its line of help and its own parameters.
class ConsensusPicker : public QWidget {
public:
    explicit ConsensusPicker(const SettingsForm::OnChange& onChange);

    /// `usual` are ticked unless the recipe names others.
    void setRecipe(const Settings& recipe, const Names& usual, const Settings& defaults);

private:
    struct Entry {
        std::string key;
        QCheckBox* tick = nullptr;
        SettingsForm* form = nullptr;
    };

    std::vector<Entry> entries_;
    Settings recipe_;
};

}  // namespace tessera
