#pragma once

#include "core/ensemble/member_rows.h"
#include "ui/widgets/parts.h"

namespace tessera {

/// The base clusterings of an ensemble, as rows that can be changed, added, copied, removed and switched off.
class PoolEditor : public QWidget {
public:
    using OnChange = std::function<void(const MemberRows& rows, const QString& action)>;

    explicit PoolEditor(OnChange onChange);

    /// `inherited` are the parameters that a row has where it sets none of its own.
    void setRows(const MemberRows& rows, const Settings& inherited);

private:
    void layOut();
    std::vector<QWidget*> controlsOf(int place);
    QWidget* ownSettingsOf(int place);
    /// For a change that leaves the row's controls as they are, so that they keep the focus.
    void changeValue(const QString& action);
    void changeRows(const QString& action);

    OnChange onChange_;
    MemberRows rows_;
    Settings inherited_;
    /// The row whose own parameters are shown; negative for none.
    int opened_ = -1;
};

}  // namespace tessera
