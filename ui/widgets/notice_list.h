#pragma once

#include "core/base/notice.h"
#include "ui/widgets/parts.h"

namespace tessera {

QLabel* noticeLabel(const Notice& notice);

/// Takes no room while it has nothing to say.
class NoticeList : public QWidget {
public:
    NoticeList() { hide(); }
    void setNotices(const Notices& notices);

private:
    Notices shown_;
};

}  // namespace tessera
