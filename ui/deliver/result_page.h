#pragma once

#include "ui/pages/page.h"
#include "ui/plots/block_widgets.h"

namespace tessera {

/// Controls on the left, and what they give on the right.
class ResultPage : public Page {
public:
    using Page::Page;

protected:
    QString obstacle() const override { return needsStudy(); }

    QWidget* beside(const char* name, const std::vector<Piece>& controls) {
        result_->setObjectName(QString(name) + "Result");
        return sideBySide(name, scrolling(column({card(controls), {}})), scrolling(result_), 32, 68);
    }

    void showBlocks(const std::vector<ReportBlock>& blocks) {
        std::vector<Piece> pieces = widgetsFor(blocks);
        pieces.emplace_back();
        refill(*result_, pieces);
    }

    Jobs::Job job(const QString& lane, bool foreground) {
        return {lane, this, foreground, [this](const Notice& failure) { showBlocks({failure}); }};
    }

    SettingsForm* ownForm(const Params& params) {
        return new SettingsForm(params, [this](const Settings& changed, const QString&) {
            settings = changed;
            invalidate();
        });
    }

    /// The page's own, which are no part of the recipe.
    Settings settings;

private:
    QWidget* result_ = held(new QWidget);
};

Page* reportPage(Session& session);
Page* campaignPage(Session& session);
Page* scorePage(Session& session);
Page* lookupPage(Session& session);
Page* sqlPage(Session& session);
Page* upliftPage(Session& session);

}  // namespace tessera
