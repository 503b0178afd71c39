#pragma once

#include "ui/pages/page.h"

namespace tessera {

/// A tab of the Explore page, which shows one level of the study: all its segments, or one stage's.
class ExploreTab : public Page {
public:
    /// `level` has the key of a stage, or none for all segments.
    ExploreTab(Session& shown, const QComboBox& level, Signals signals = {});

protected:
    QString obstacle() const override { return needsStudy(); }

    /// For all segments, the last stage.
    int stagePlace() const;
    const Stage& stage() const { return session.study()->stages[stagePlace()]; }
    const Breakdown& breakdown() const {
        return currentKey(level_).empty() ? session.study()->breakdown : stage().breakdown;
    }
    /// The place in a breakdown of the segment that is selected, or that it lies within; negative for none.
    int chosenIn(const Breakdown& of) const;
    /// Selects a segment of any breakdown, if it is undivided.
    void selectCode(const std::string& code);
    void chooseSolution(int solution);

private:
    const QComboBox& level_;
};

/// The study's inputs and describing columns that can be plotted.
std::vector<Choice> profiledColumns(const Study& study, bool textToo);

Page* overviewTab(Session& session, const QComboBox& level);
Page* segmentTab(Session& session, const QComboBox& level);
Page* compareTab(Session& session, const QComboBox& level);
Page* profileTab(Session& session, const QComboBox& level);
Page* frontTab(Session& session, const QComboBox& level);
Page* methodsTab(Session& session, const QComboBox& level);
Page* customersTab(Session& session, const QComboBox& level);
Page* distributionsTab(Session& session, const QComboBox& level);
/// A part of the Methods tab.
Page* diagnosticsPage(Session& session, const QComboBox& level);
Page* purchasesTab(Session& session, const QComboBox& level);
Page* timeTab(Session& session, const QComboBox& level);
Page* historyTab(Session& session, const QComboBox& level);

/// The list of segments, with the buttons that edit them.
Page* segmentList(Session& session);

}  // namespace tessera
