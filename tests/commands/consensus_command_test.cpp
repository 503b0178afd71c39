#include "tests/support/suite.h"
#include "tests/support/terminal.h"

namespace tessera {

class ConsensusCommandTest : public QObject {
    Q_OBJECT

    test::Terminal shell_;

    /// The lines of the labels that every method gives.
    Names labelsFor(const std::string& pool) {
        shell_.write("pool.csv", pool);
        shell_.json("consensus @pool.csv --method all -k 3..4 -o @labels.csv");
        return split(shell_.read("labels.csv"), '\n');
    }

private Q_SLOTS:
    void owesNothingToOrderOrNames() {
        const std::string pool = test::contentOf(test::faultFile("pool.csv"));
        const Names labels = labelsFor(pool);
        QCOMPARE(labels.size(), split(pool, '\n').size());

        Names reversed = labelsFor(test::contentOf(test::faultFile("pool-reversed.csv")));
        std::reverse(reversed.begin() + 1, reversed.end());
        QCOMPARE(reversed, labels);

        std::string mirrored;
        for (const std::string& line : split(replaced(pool, "1", "9"), '\n')) {
            Names cells = split(line, ',');
            std::ranges::reverse(cells);
            mirrored += join(cells, ",") + "\n";
        }
        QCOMPARE(labelsFor(mirrored), labels);
    }
};

TESSERA_SUITE(ConsensusCommandTest)

}  // namespace tessera

#include "consensus_command_test.moc"
