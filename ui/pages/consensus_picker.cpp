#include "ui/pages/consensus_picker.h"

#include "core/segment/strategies.h"

namespace tessera {

ConsensusPicker::ConsensusPicker(const SettingsForm::OnChange& onChange) {
    std::vector<Piece> pieces;
    for (const ConsensusMethod& method : consensusMethods()) {
        auto* tick = new QCheckBox(qt(translated(method.label)));
        tick->setObjectName(qt("consensus." + method.key));
        tick->setAccessibleDescription(qt(translated(method.help)));
        connect(tick, &QCheckBox::clicked, this, [this, tick, onChange] {
            Names ticked;
            for (const Entry& entry : entries_) {
                if (entry.tick->isChecked()) ticked.push_back(entry.key);
            }
            // An ensemble needs one.
            tick->setChecked(tick->isChecked() || ticked.empty());
            if (!ticked.empty()) onChange(recipe_.set(consensusMethodsParam(), ticked), tick->text());
        });
        auto* form = new SettingsForm(method.params, onChange, SettingsForm::Experts::Shown);
        form->setContentsMargins(24, 0, 0, 0);
        entries_.push_back({method.key, tick, form});
        pieces.insert(pieces.end(), {row({{tick, 1}, {label(qt(translated(method.help)), "muted"), 2}}), form});
    }
    fill(*this, pieces);
    layout()->setSpacing(2);
}

void ConsensusPicker::setRecipe(const Settings& recipe, const Names& usual, const Settings& defaults) {
    recipe_ = recipe;
    const Names ticked = recipe.isSet(consensusMethodsParam()) ? recipe.names(consensusMethodsParam()) : usual;
    for (const Entry& entry : entries_) {
        entry.tick->setChecked(std::ranges::count(ticked, entry.key) > 0);
        entry.form->setDefaults(defaults);
        entry.form->setSettings(recipe);
        entry.form->setVisible(entry.tick->isChecked() && !consensusMethod(entry.key).params.empty());
    }
}

}  // namespace tessera
