#include "ui/widgets/notice_list.h"

namespace tessera {

QLabel* noticeLabel(const Notice& notice) {
    return label(qt(notice.text), notice.level == Notice::Level::Warning ? "warning" : "info");
}

void NoticeList::setNotices(const Notices& notices) {
    if (notices == shown_) return;
    shown_ = notices;
    constexpr std::size_t kAtOnce = 3;
    std::vector<Piece> first;
    std::vector<Piece> rest;
    for (const Notice& notice : notices) (first.size() < kAtOnce ? first : rest).emplace_back(noticeLabel(notice));
    if (!rest.empty()) first.emplace_back(folded(say("{} more", rest.size()), scrolling(column(rest))));
    refill(*this, first);
    setVisible(!notices.empty());
}

}  // namespace tessera
