#include "core/ensemble/canonical_order.h"

#include "core/base/labels.h"
#include "core/base/random.h"
#include "tests/support/suite.h"

namespace tessera {

class CanonicalOrderTest : public QObject {
    Q_OBJECT

    /// All that a consensus method sees of the pool.
    static std::vector<Labels> seenOf(const std::vector<Member>& members) {
        const Rows order = canonicalOrder(members, {});
        std::vector<Labels> seen;
        seen.reserve(members.size());
        for (const Member& member : members) seen.push_back(compacted(gather(member.labels, order)));
        std::ranges::sort(seen);
        return seen;
    }

    static void isSeenAlikeInAnyOrder(std::vector<Member> members) {
        const auto seen = seenOf(members);
        Random random(2);
        for (int trial = 0; trial < 5; ++trial) {
            Rows rows = allRows(std::ssize(members[0].labels));
            random.shuffle(rows);
            random.shuffle(members);
            for (Member& member : members) {
                Labels names = allRows(clusterCount(member.labels));
                random.shuffle(names);
                member.labels = renumbered(gather(member.labels, rows), names);
            }
            QVERIFY(seenOf(members) == seen);
        }
    }

private Q_SLOTS:
    void aNoisyPoolWithBlanksAndCopies() {
        Random random(1);
        std::vector<Member> members(5);
        for (Member& member : members) {
            for (int row = 0; row < 300; ++row)
                member.labels.push_back(random.chance(0.3) ? random.below(5) - 1 : row % 4);
        }
        members.push_back(members[0]);
        isSeenAlikeInAnyOrder(members);
    }

    void aSymmetricPool() {
        std::vector<Member> members(3);
        for (int row = 0; row < 96; ++row) {
            members[0].labels.push_back(row % 4);
            members[1].labels.push_back(row / 4 % 4);
            members[2].labels.push_back(row / 16 % 3);
        }
        isSeenAlikeInAnyOrder(members);
    }
};

TESSERA_SUITE(CanonicalOrderTest)

}  // namespace tessera

#include "canonical_order_test.moc"
