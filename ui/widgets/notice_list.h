#pragma once

#include "core/base/notice.h"
#include "ui/widgets/parts.h"

namespace tessera {

using OnRemedy = std::function<void(const Remedy&)>;

/// With `onRemedy`, each of its remedies is a button.
QWidget* noticeBar(const Notice& notice, const OnRemedy& onRemedy = {});

/// The settings with the remedy applied. Where it needs a value, a form asks for it; nothing if the user backs out.
std::optional<Settings> remedied(QWidget* parent, const Remedy& remedy, Settings settings, const Params& params,
                                 const Names& columns);

/// Takes no room while it has nothing to say.
class NoticeList : public QWidget {
public:
    explicit NoticeList(OnRemedy onRemedy = {}) : onRemedy_(std::move(onRemedy)) { hide(); }
    void setNotices(const Notices& notices);

private:
    OnRemedy onRemedy_;
    Notices shown_;
};

}  // namespace tessera
