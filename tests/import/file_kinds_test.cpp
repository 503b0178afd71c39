#include <sys/stat.h>
#include <unistd.h>

#include <QScopeGuard>
#include <QStringEncoder>
#include <array>
#include <thread>

#include "core/import/import.h"
#include "core/import/import_params.h"
#include "core/import/unpack.h"
#include "tests/import/sources.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace tessera {

class FileKindsTest : public QObject {
    Q_OBJECT

    test::Scratch scratch_;

    std::string zipped(const ZipEntries& entries) { return scratch_.write("in.zip", zipBytes(entries, {})); }
    Import read(std::string_view bytes) { return importFile(scratch_.write("in.xls", bytes), {}, {}); }
    static Settings choosing(const char* sheet) { return Settings().parse(kImportSheet, sheet); }

private Q_SLOTS:
    void gzipIsReadWhateverItHolds() {
        QCOMPARE(test::textOfSource(test::faultFile("customers.csv.gz")).left(12), "customer_id|");
        QCOMPARE(test::textOfSource(test::madeFile("two-members.csv.gz")), "id|n\na|1\nb|2");
        QCOMPARE(test::textOfSource(test::madeFile("survey.sav.gz")), test::textOfSource(test::madeFile("survey.sav")));
    }

    void aCutOrOversizeArchiveIsRefused() {
        const std::string path = test::faultFile("customers.csv.gz");
        const std::string bytes = test::contentOf(path);
        VERIFY_REFUSED(read(bytes.substr(0, bytes.size() / 2)), "cut short");
        VERIFY_REFUSED(gunzipped(path, {}, 100), "unpacks-too-large");
        ZipReader zip(zipped({{"a.csv", QByteArray(200, 'a')}}), 100);
        VERIFY_REFUSED(unzipped(zip, zip.entries()[0], {}), "unpacks-too-large");
        std::string nested = "id,n\na,1\n";
        for (int layer = 0; layer < 4; ++layer) nested = zipBytes({{"in.zip", QByteArray::fromStdString(nested)}}, {});
        VERIFY_REFUSED(read(nested), "nested-archives");
    }

    void theUnpackedCopyGoesWithItsSource() {
        const QString copy = openSource(test::madeFile("two-members.csv.gz"), {}, {}, {})->unpacked->fileName();
        QVERIFY(!copy.isEmpty() && !QFileInfo::exists(copy));
    }

    void aZipGivesItsOneTable() {
        const std::string path = zipped({{"__MACOSX/out/._a.csv", "x"},
                                         {"out/.DS_Store", "x"},
                                         {"README.txt", "Hi"},
                                         {"terms.pdf", "%PDF and much more"},
                                         {"out/a.csv", "id,n\na,1\n"}});
        QCOMPARE(test::textOfSource(path), "id|n\na|1");
        QVERIFY(test::noticeOfSource(path, "zipped-file-read").contains("out/a.csv"));
    }

    void severalTablesInAZipAreAQuestion() {
        const auto book = QByteArray::fromStdString(test::xlsxBytes({{"A", {"id|n", "c|3"}}, {"B", {"id|n", "d|4"}}}));
        const std::string path = zipped({{"a.csv", "id,n\na,1\n"}, {"客户.tsv", "id\tn\nb\t2\n"}, {"book.xlsx", book}});
        VERIFY_REFUSED(importFile(path, {}, {}), "several-tables import.sheet=a.csv import.sheet=客户.tsv");
        VERIFY_REFUSED(importFile(path, choosing("other"), {}), "no-such-sheet");
        QCOMPARE(test::textOfSource(path, choosing("客户")), "id|n\nb|2");
        VERIFY_REFUSED(importFile(path, choosing("book.xlsx"), {}), "import.sheet=book.xlsx/B");
        QCOMPARE(test::textOfSource(path, importFile(path, choosing("book.xlsx/B"), {}).resolved), "id|n\nd|4");
    }

#ifndef _WIN32
    void aPipeCanBeOpenedTwice() {
        const std::string path = scratch_.path("pipe");
        QCOMPARE(::mkfifo(path.c_str(), 0600), 0);
        const std::jthread writer([&] { scratch_.write("pipe", test::xlsxBytes({{"S", {"id|n", "a|1"}}})); });
        QCOMPARE(test::textOfSource(path), "id|n\na|1");
        QCOMPARE(test::textOfSource(path), "id|n\na|1");
    }

    void aDashIsTheStandardInput() {
        std::array<int, 2> ends{};
        QCOMPARE(::pipe(ends.data()), 0);
        const std::string bytes = test::contentOf(test::madeFile("two-members.csv.gz"));
        QCOMPARE(::write(ends[1], bytes.data(), bytes.size()), std::ssize(bytes));
        const int saved = ::dup(STDIN_FILENO);
        const auto restore = qScopeGuard([&] { ::dup2(saved, STDIN_FILENO); });
        ::dup2(ends[0], STDIN_FILENO);
        for (const int end : ends) ::close(end);
        QCOMPARE(test::textOfSource("-"), "id|n\na|1\nb|2");
        QCOMPARE(test::textOfSource("/dev/stdin"), "id|n\na|1\nb|2");
    }

    void aSilentPipeCanBeStopped() {
        const std::string path = scratch_.path("silent");
        QCOMPARE(::mkfifo(path.c_str(), 0600), 0);
        std::stop_source stop;
        const std::jthread stopper([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            stop.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, openSource(path, {}, {}, {stop.get_token()}));
        VERIFY_REFUSED(openSource(path, {}, {}, {}), "broke off");
    }
#endif

    void otherKindsAreRefusedByName() {
        using namespace std::string_literals;
        VERIFY_REFUSED(importFile(test::faultFile("html-table.xls"), {}, {}), "web page (HTML)");
        const QByteArray wide = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
            u"\r\n<TABLE border=1><TR><TD>a</TD></TR></TABLE>");
        VERIFY_REFUSED(read(wide.toStdString()), "HTML");
        VERIFY_REFUSED(read("<?xml version='1.0'?>\n<Workbook><Table><Row/></Table></Workbook>"), "SpreadsheetML");
        VERIFY_REFUSED(read("<people>\n\t<person id='1'/>\n</people>"), "is XML");
        VERIFY_REFUSED(read("[\n  {\"id\": 1}\n]"), "JSON");
        VERIFY_REFUSED(read("{\"id\":1}\n{\"id\":2}\n"), "JSON");
        VERIFY_REFUSED(read(zipBytes({{"mimetype", ""}, {"content.xml", ""}}, {})), "(ods)");
        VERIFY_REFUSED(
            read(zipBytes({{"_rels/.rels", "<Relationship Type='a/officeDocument' Target='xl/workbook.bin'/>"}}, {})),
            "(xlsb)");
        VERIFY_REFUSED(read("BZh91AY&SY"), "bzip2");
        VERIFY_REFUSED(read("\xFD\x37zXZ\0"s), "xz");
        VERIFY_REFUSED(read("\x28\xB5\x2F\xFD"), "Zstandard");
        VERIFY_REFUSED(read(std::string(257, '\0') + "ustar\0"s), "with tar");
    }

    void bracketsInATableAreNoMarkup() {
        QCOMPARE(read("<ID>,<NOTE>\na,<b>x</b>\n").table.names(), Names({"<ID>", "<NOTE>"}));
        QCOMPARE(read("[id],[tags]\na,{}\n").table.names(), Names({"[id]", "[tags]"}));
    }

    void aGuessedEncodingIsNamedWithAHeading() {
        const std::string path = test::faultFile("ja-native-header.csv");
        const auto source = openSource(path, {}, {}, {});
        QCOMPARE(source->notices.size(), 1U);
        const Notice& notice = source->notices[0];
        QCOMPARE(notice.code, "guessed-encoding");
        QVERIFY(notice.text.find(source->resolved.text(kImportEncoding)) != std::string::npos);
        QVERIFY(notice.text.find(split(test::rowsOfSource(path)[0], '|')[0]) != std::string::npos);
        QCOMPARE(notice.remedies.at(0).key, "import.encoding");
        const Settings told = Settings().parse(kImportEncoding, "Shift_JIS");
        QVERIFY(test::textOfSource(path, told).startsWith("顧客番号|"));
        QCOMPARE(test::noticeOfSource(path, "guessed-encoding", told), "");
    }

    void aCellOfDataIsQuotedApart() {
        const std::string row = "Herr M\xFCller aus K\xF6ln,1\n";
        std::string late = "name,n\n";
        for (int i = 0; i < 150'000; ++i) late += "Ann Lee,2\n";
        for (const std::string& text : {"name,n\n" + row, row + "Ann Lee,2\nBo Li,3\n", late + row}) {
            const std::string path = scratch_.write("in.csv", text);
            const QString general = test::noticeOfSource(path, "guessed-encoding");
            QVERIFY(!general.isEmpty() && !general.contains("Herr"));
            QVERIFY(test::noticeOfSource(path, "guessed-encoding-cell").contains("\"Herr Müller aus Köln\""));
        }
    }

    void unicodeIsNoGuess() {
        const QByteArray wide =
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(u"größe,n\na,1\n");
        for (const std::string& text : {wide.toStdString(), std::string("größe,n\na,1\n")})
            QCOMPARE(test::noticeOfSource(scratch_.write("in.csv", text), "guessed-encoding"), "");
    }

    void spssKeepsLabelsAndMissingCodes() {
        for (const char* name : {"survey.sav", "survey.zsav"}) {
            QCOMPARE(test::textOfSource(test::madeFile(name)),
                     "id|region|liking|trust|income|joined|seen|plan\n"
                     "001|Nord|1|1|1200.5|2024-02-26|2025-01-02 13:30:00|Basic\n"
                     "002|Île|3|2||2024-02-27|2025-01-02 13:31:00|Plus\n"
                     "003||5|3||2024-02-28|2025-01-02 13:32:00|\n"
                     "004|Nord||2||2024-02-29|2025-01-02 13:33:00|Basic");
            const auto source = openSource(test::madeFile(name), {}, {}, {});
            QCOMPARE(source->labels, Names({"", "Où habitez-vous ?", "", "", "Monthly income", "", "", ""}));
            const std::vector<std::vector<double>> codes{{}, {9}, {-1}, {}, {99998, 99999}, {}, {}, {}};
            QCOMPARE(source->missingCodes, codes);
        }
        VERIFY_REFUSED(read(test::contentOf(test::madeFile("survey.sav")).substr(0, 400)), "damaged-spss");
    }

    void aStudyDecidesBetweenSpssCodesAndLabels() {
        const ImportOptions options{
            .studied = {{"region", {CellFormat::DecimalPoint}}, {"liking", {CellFormat::Text}}}};
        const Table table = importFile(test::madeFile("survey.sav"), {}, {}, options).table;
        QCOMPARE(table.at("region").numbers()[1], 2);
        QCOMPARE(table.at("liking").text(0), "Not at all");
        QCOMPARE(table.at("liking").text(1), "3");
    }

    void aRealSpssFileIsRead() {
        const QString path = test::sharedFile("data/surveys/bankloan.sav");
        SKIP_WITHOUT(path);
        const Table table = importFile(path.toStdString(), {}, {}).table;
        QCOMPARE(table.rowCount(), 850);
        QCOMPARE(table.at("ed").categories().levels.size(), 5U);
        QCOMPARE(table.at("age").type(), ColumnType::Number);
    }
};

TESSERA_SUITE(FileKindsTest)

}  // namespace tessera

#include "file_kinds_test.moc"
