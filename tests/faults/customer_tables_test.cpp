#include <set>

#include "core/base/statistics.h"
#include "tests/faults/studies.h"

namespace tessera {

class CustomerTablesTest : public QObject {
    Q_OBJECT

    test::Studies shell_;

    /// 200 customers with an age and visits, and the given further cells.
    std::string customers(const std::string& header, const std::function<std::string(int, Random&)>& cells) {
        return shell_.write("table.csv", test::tableText(header + ",age,visits", 200, [&](int i, Random& random) {
                                const std::string own = cells(i, random);
                                const int age = 18 + random.below(60);
                                return fmt::format("{},{},{}", own, age, random.below(25));
                            }));
    }

    QJsonValue schemaOf(const std::string& file, int column) {
        return shell_.json("inspect " + test::Studies::quoted(file)).value("columns")[column];
    }
    QString roleOf(const std::string& file, int column) { return schemaOf(file, column)["role"].toString(); }

    static std::string oneOf(const Names& words, Random& random) { return words[random.below(words.size())]; }

private Q_SLOTS:
    void numbersThatNameCustomersAreIds() {
        for (const auto& [name, inputs] : {std::pair("loyalty-number.csv", "tier,visits"),
                                           {"card-nbr.csv", "tier,visits"},
                                           {"ga4-total-first.csv", "Sessions,Event count,Purchase revenue"}}) {
            QCOMPARE(test::inputsIn(shell_.study(name)), inputs);
            QCOMPARE(roleOf(name, 0), "id");
        }
        QVERIFY(shell_.byId("out/segments.csv").contains("1234567890.1712345670"));
        QCOMPARE(
            roleOf(customers("tunniste", [](int, Random& r) { return std::to_string(1'000'000 + r.below(9'000'000)); }),
                   0),
            "id");
        QCOMPARE(roleOf(customers("ffp",
                                  [](int i, Random& r) { return std::to_string(40'000'000 + 900 * i + r.below(900)); }),
                        0),
                 "id");
        QCOMPARE(roleOf(customers("Police Nr.", [](int i, Random&) { return std::to_string(1000 + 37 * i); }), 0),
                 "id");
    }

    void measuresThatHappenToBeUniqueAreInputs() {
        QCOMPARE(
            roleOf(customers("income", [](int, Random& r) { return std::to_string(100'000 + r.below(800'000)); }), 0),
            "input");
        QCOMPARE(
            roleOf(customers("tulot",
                             [](int, Random& r) { return fmt::format("{:.0f}", 3e5 * std::exp(0.6 * r.normal())); }),
                   0),
            "input");
        QCOMPARE(
            roleOf(customers("a,b", [](int i, Random&) { return fmt::format("{},{}.5", 100'000 + 4001 * i, i); }), 0),
            "input");
    }

    void idsThatDifferOnlyInCaseAreTheIds() {
        QVERIFY(shell_.study("salesforce-footer.csv").value("reading").toString().contains("known by Account ID"));
        QCOMPARE(shell_.byId("out/segments.csv").size(), 40U);
        QCOMPARE(roleOf(customers("Full Name,Contact ID",
                                  [](int i, Random&) {
                                      return fmt::format("Person {},00{}{}", i, i / 2, i % 2 == 0 ? "a" : "A");
                                  }),
                        1),
                 "id");
        QCOMPARE(
            roleOf(customers("name,mail", [](int i, Random&) { return fmt::format("Person {0},p{0}@x.org", i); }), 1),
            "id");
    }

    void countsOfContactsAndClassesAreInputs() {
        QCOMPARE(test::inputsIn(shell_.study("engagement.csv")),
                 "email_opens,mobile_sessions,phone_calls,travel_class,age");
        const std::string header = "emails_sent,mobile_minutes,sku_count,cabin class,orders_completed";
        QCOMPARE(test::inputsIn(shell_.study(customers(header,
                                                       [](int, Random& r) {
                                                           return fmt::format("{0},1{0},{0},{1},{2}", r.below(40),
                                                                              oneOf({"First", "Coach"}, r), r.below(9));
                                                       }))),
                 (header + ",age,visits").c_str());
    }

    void aStatusThatEndsTheRelationshipIsAnOutcome() {
        QCOMPARE(test::inputsIn(shell_.study("status-outcome.csv")), "lead_time,price");
        QCOMPARE(roleOf(customers("Customer Status",
                                  [](int, Random& r) { return oneOf({"Stayed", "Churned", "Joined"}, r); }),
                        0),
                 "describe");
        QCOMPARE(roleOf(customers("reserva", [](int, Random& r) { return oneOf({"Confirmada", "Cancelada"}, r); }), 0),
                 "describe");
        QCOMPARE(roleOf(customers("marital_status", [](int, Random& r) { return oneOf({"Single", "Married"}, r); }), 0),
                 "input");
    }

    void wordsThatBeginLikeMonthsOrDaysAreCategories() {
        QCOMPARE(schemaOf("market-a-b-c.csv", 1)["kind"], "category");
        QCOMPARE(schemaOf(customers("x", [](int, Random& r) { return oneOf({"Junior", "Marketing", "Decider"}, r); }),
                          0)["kind"],
                 "category");
        QCOMPARE(schemaOf(customers("x", [](int, Random& r) { return oneOf({"Monthly", "Satellite", "Sunrise"}, r); }),
                          0)["kind"],
                 "category");
        QCOMPARE(schemaOf(customers("x", [](int, Random& r) { return oneOf({"Sept", "March", "dec"}, r); }), 0)["kind"],
                 "month");
    }

    void aPileOfOneCodeFarFromTheRestIsMissing() {
        for (const auto& [name, column, count] : {std::tuple("sentinel-age-999.csv", "age", 40),
                                                  {"sentinel-joined-9999-12-31.csv", "joined", 40},
                                                  {"survey-code-minus-99.csv", "q1", 12}}) {
            QVERIFY(test::hasNotice(shell_.study(name), "missing-codes"));
            const Table features = shell_.table("out/features.csv");
            QCOMPARE(features.at(column).missingCount(), count);
            // No segment is mostly made of them.
            std::map<std::string, int> balance;
            const auto segments = shell_.byId("out/segments.csv");
            for (const auto& [id, cell] : shell_.byId("out/features.csv", column))
                balance[segments.at(id)] += cell.empty() ? -1 : 1;
            for (const auto& entry : balance) QVERIFY2(entry.second > 0, name);
        }
        const auto codes = [&](const char* name, const std::function<std::string(int, Random&)>& cell) {
            return schemaOf(customers(name, cell), 0)["missing_codes"].toVariant().toStringList().join(",");
        };
        QCOMPARE(codes("v1", [](int i, Random& r) { return std::to_string(i % 9 == 0 ? 98 + i % 2 : 1 + r.below(7)); }),
                 "98,99");
        QCOMPARE(codes("v2", [](int i, Random& r) { return std::to_string(i % 9 == 0 ? -1 : 1 + r.below(5)); }), "-1");
        QCOMPARE(
            codes("Jahrgang", [](int i, Random& r) { return std::to_string(i % 9 == 0 ? 0 : 1940 + r.below(60)); }),
            "0");
        QCOMPARE(codes("spend", [](int i, Random& r) { return std::to_string(i % 9 == 0 ? -999 : r.below(800)); }),
                 "-999");
        QCOMPARE(
            codes("born", [](int i, Random& r) { return i % 9 == 0 ? "1900-01-01" : isoDate(r.below(12'000) - 3000); }),
            "-25567");
        QCOMPARE(codes("ikä", [](int i, Random& r) { return std::to_string(i % 9 == 0 ? -1 : 18 + r.below(60)); }),
                 "-1");
        // True values.
        QCOMPARE(codes("plan price", [](int, Random& r) { return oneOf({"9", "19", "29", "99"}, r); }), "");
        QCOMPARE(codes("spend", [](int i, Random& r) { return std::to_string(i % 3 == 0 ? 0 : 5000 + r.below(300)); }),
                 "");
        QCOMPARE(codes("mood", [](int, Random& r) { return std::to_string(r.below(3) - 1); }), "");
        QCOMPARE(codes("children", [](int i, Random& r) { return std::to_string(i == 0 ? 9 : r.below(4)); }), "");
    }

    void codesCanBeDeclaredOrKept() {
        shell_.study("sentinel-age-999.csv",
                     "--set missing.age=none --set missing.visits=10,14 --set missing.region=north");
        const Table features = shell_.table("out/features.csv");
        QCOMPARE(momentsOf(features.at("age").numbers()).max, 999);
        QVERIFY(features.at("visits").isMissing(0) && features.at("visits").isMissing(1) &&
                features.at("region").isMissing(0));
    }

    void aRecurringWordIsAStateOfItsOwn() {
        const auto standsApart = [&](const std::string& file, const std::string& column, const std::string& word) {
            const QJsonObject summary = shell_.study(file, "--columns " + column);
            const auto flags = shell_.byId("out/features.csv", column + ": " + word);
            std::map<std::string, std::set<std::string>> kinds;
            for (const auto& [id, segment] : shell_.byId("out/segments.csv")) kinds[segment].insert(flags.at(id));
            return !test::hasNotice(summary, "filled-values") && !test::hasNotice(summary, "bad-cells") &&
                   std::ranges::all_of(kinds, [](const auto& entry) { return entry.second.size() == 1; });
        };
        QVERIFY(standsApart("days-never.csv", "days_since_order", "never"));
        QVERIFY(standsApart(
            customers("zuletzt", [](int i, Random& r) { return i % 4 == 0 ? "Nie" : isoDate(19'000 + r.below(300)); }),
            "zuletzt", "nie"));
        QVERIFY(standsApart(
            customers("allowance",
                      [](int i, Random& r) { return i % 4 == 0 ? "unlimited" : std::to_string(r.below(90)); }),
            "allowance", "unlimited"));
        QCOMPARE(
            test::inputsIn(shell_.study(customers(
                "income", [](int i, Random& r) { return i % 4 == 0 ? "Refused" : std::to_string(r.below(900)); }))),
            "income,age,visits");
        shell_.study("spend-with-k.csv");
        QCOMPARE(shell_.byId("out/features.csv", "total_spend").at("1055"), "3600");
    }

    void partsOfTheValueAreAddedUpAndNamed() {
        const QJsonObject summary = shell_.study("two-value-columns.csv");
        QCOMPARE(summary["rows"]["value_used"], 68'248);
        QCOMPARE(summary["value"], "total_spend_offline + total_spend_online");
        QVERIFY(shell_.read("out/report.html").find("value is total_spend_offline + total_spend_online") !=
                std::string::npos);
        const auto valueOf = [&](const char* header, const char* cells) {
            return shell_
                .study(customers(header,
                                 [&](int, Random& r) {
                                     const int a = r.below(900);
                                     const int b = r.below(900);
                                     return fmt::format(fmt::runtime(cells), a, b, a + b);
                                 }))
                .value("value")
                .toString();
        };
        QCOMPARE(valueOf("Umsatz Filiale,Umsatz Web", "{0},{1}"), "Umsatz Filiale + Umsatz Web");
        QCOMPARE(valueOf("sales_shop,sales_app,sales_all", "{0},{1},{2}"), "sales_all");
        QCOMPARE(valueOf("spend_30d,spend_365d", "{0},{2}"), "spend_365d");
        const QString flo = test::sharedFile("data/orders/flo_customers.csv");
        SKIP_WITHOUT(flo);
        COMPARE_NEAR(shell_.study(flo.toStdString(), "--set sample.size=500").value("rows")["value_used"].toDouble(),
                     14'983'567, 0.5);
    }

    void customersInSeveralCurrenciesAreAskedAbout() {
        const std::string file = customers("total_spend,currency", [](int i, Random&) {
            return fmt::format("{},{}", i % 2 == 0 ? 10 + i : 100 * (10 + i), i % 2 == 0 ? "EUR" : "HUF");
        });
        QVERIFY(shell_.asks(file, "", "--set currency.rates.HUF="));
        QCOMPARE(shell_.study(file, "--set currency.rates.HUF=0.01").value("rows")["value_used"], 2000 + 199 * 100);
        QCOMPARE(shell_.study(file, "--set filters=currency='eur'").value("rows")["used"], 100);
    }

    void aCustomerNeverGetsTwoSegmentsUnasked() {
        QVERIFY(shell_.asks("customers-repeated-ids.csv", "", "--set prepare.duplicates=first"));
        QCOMPARE(shell_.study("customers-repeated-ids.csv", "--set prepare.duplicates=first").value("rows")["used"],
                 400);
        QVERIFY(shell_.asks(customers("Kundennummer", [](int i, Random&) { return std::to_string(500 + i % 25); }), "",
                            "repeat an earlier Kundennummer"));
        QVERIFY(shell_.asks(
            customers("email", [](int i, Random&) { return i == 199 ? "P7@X.org" : fmt::format("p{}@x.org", i); }), "",
            "repeat an earlier email"));
    }

    void theAlternativesOfASearchCountOnce() {
        const auto searches = [&](const char* header, const char* no, const char* yes) {
            const std::string file =
                shell_.write("offers.csv", test::tableText(header, 400, [&](int i, Random& r) {
                                 return fmt::format("{},{},{},{},{}", 900 + i / 5, i % 5 == i / 5 % 5 ? yes : no,
                                                    50 + r.below(400), i / 5 * 7 % 31, i / 5 % 4);
                             }));
            const QJsonObject summary = shell_.study(file);
            return QString("%1 %2").arg(summary["ledger"][1]["used"].toInt()).arg(test::inputsIn(summary));
        };
        QCOMPARE(searches("srch_id,booked,price,lead,party", "0", "1"), "80 lead,party");
        QCOMPARE(searches("Suche,gebucht,Preis,Vorlauf,Personen", "nein", "ja"), "80 Vorlauf,Personen");
        const QString itineraries = test::sharedFile("data/travel/itinerary_choice.csv");
        SKIP_WITHOUT(itineraries);
        for (const char* preset : {"--preset auto", "--preset flight-search"}) {
            shell_.study(itineraries.toStdString(), preset);
            QCOMPARE(shell_.table("out/segments.csv").rowCount(), 615);
        }
    }

    void cellsThatSayTwoThingsAreAskedAboutAndSpellingsAreOne() {
        QVERIFY(shell_.asks("multi-select-codes.csv", "", "--set import.types.channels_used=text"));
        shell_.study("accents-mixed.csv");
        QCOMPARE(shell_.table("out/features.csv").at("region").categories().levels.size(), 3U);
    }

    void guardedIdsAreCountedAndCanBeHadExactly() {
        QVERIFY(test::hasNotice(shell_.study("ids-with-minus.csv"), "guarded-text") &&
                shell_.err.find("id (200)") != std::string::npos);
        QVERIFY(shell_.read("out/segments.csv").find("\n'-Mx1q,") != std::string::npos);
        QVERIFY(test::hasNotice(shell_.score("ids-with-minus.csv"), "guarded-text"));
        QVERIFY(!test::hasNotice(shell_.score("ids-with-minus.csv", "--set csv.exact=true"), "guarded-text"));
        QVERIFY(shell_.read("scored.csv").find("\n-Mx1q,") != std::string::npos);
        VERIFY_RUNS(shell_, "report @out/project.tessera --customers -o @report.xlsx");
        VERIFY_RUNS(shell_, "convert @report.xlsx --table Customers --set csv.exact=true -o -");
        QVERIFY(shell_.out.find("\n-Mx1q,") != std::string::npos);
        shell_.write("handles.csv", "handle,phone\n@ann,+44 20 7946 0000\n");
        VERIFY_RUNS(shell_, "convert @handles.csv -o -");
        QVERIFY(shell_.err.find("handle (1), phone (1)") != std::string::npos);
    }

    void howASurveyWasTakenIsNoAnswer() {
        const QJsonObject summary = shell_.study("qualtrics-three-headers.csv");
        QCOMPARE(test::inputsIn(summary), "Q1,Q2,Q3,Q4");
        QVERIFY(shell_.read("out/report.html").find("Price matters to me") != std::string::npos);
    }
};

TESSERA_SUITE(CustomerTablesTest)

}  // namespace tessera

#include "customer_tables_test.moc"
