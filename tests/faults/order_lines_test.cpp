#include "core/base/statistics.h"
#include "tests/faults/studies.h"

namespace tessera {

class OrderLinesTest : public QObject {
    Q_OBJECT

    test::Studies shell_;

    // The synthetic shop: 120 orders of 40 customers, one every third day of 2024.
    static constexpr int kOrders = 120;
    static constexpr double kTotal = 120 * 20 + 119 * 60;

    /// In a pattern, {c} is the customer, {o} the order, {d} and {t} its date, {a} its amount and {i} its place.
    /// `lines` is written for each order, and `more` for every tenth.
    static QByteArray shop(const std::string& header, const std::string& lines, const std::string& more = {}) {
        return QByteArray::fromStdString(test::tableText(header, kOrders, [&](int i, Random&) {
            const int day = 19723 + 3 * i;
            return fmt::format(fmt::runtime(i % 10 == 0 && !more.empty() ? lines + "\n" + more : lines),
                               fmt::arg("c", 101 + i * 7 % 40), fmt::arg("o", 5000 + i), fmt::arg("d", isoDate(day)),
                               fmt::arg("t", 86400LL * day), fmt::arg("a", 20 + i), fmt::arg("i", i),
                               fmt::arg("b", 10 + i), fmt::arg("y", 150 * (20 + i)));
        }));
    }

    static void addColumns() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("customers");
        QTest::addColumn<int>("orders");
        QTest::addColumn<double>("total");
        QTest::addColumn<QString>("excluded");
    }

private Q_SLOTS:
    void onePopulationOfBuyersHasNoRealGroups() {
        Studies shell;
        for (int seed = 1; seed <= 4; ++seed)
            QVERIFY(shell.study("orders-year.csv", fmt::format("--seed {}", seed)).value("stages")[0]["verdict"] !=
                    "natural");
    }

    void theFaultFilesAddUp_data() {
        addColumns();
        const auto add = [](const char* name, int customers, int orders, double total, const char* excluded) {
            QTest::newRow(name) << QByteArray::fromStdString(test::contentOf(test::faultFile(name))) << customers
                                << orders << total << excluded;
        };
        add("shopify-layout.csv", 30, 73, 33'580, "its order's total is on another line 74");
        add("glued-names.csv", 30, 73, 24'894, "");
        add("email-case.csv", 30, 73, 8225, "");
        add("order-total-repeated.csv", 30, 73, 16'790, "repeats its order's total 74");
        add("converted-amount.csv", 30, 73, 8225, "");
        add("cancelled-orders.csv", 30, 73, 8225, "status is cancelled 2; status is failed 2; status is refunded 1");
        add("refund-type-column.csv", 30, 73, 7295, "");
        add("apostrophe-refunds.csv", 30, 73, 7940, "");
        add("typo-year.csv", 30, 73, 8225, "its date lies far from all others 1");
        add("guest-customer-zero.csv", 30, 73, 8225, "no customer id 40");
        add("orders-overlapping-exports.csv", 200, 917, 134'816.11, "repeats an earlier line's line_id 1165");
        add("orders-guess-signup-date-first.csv", 200, 917, 134'816.11, "");
        add("epoch-seconds.csv", 30, 73, 822'500, "");
        add("zero-value-orders.csv", 30, 73, 8225, "an amount of 0 2");
    }

    void theFaultFilesAddUp() {
        QFETCH(QByteArray, text);
        QFETCH(int, customers);
        QFETCH(int, orders);
        QFETCH(double, total);
        QFETCH(QString, excluded);
        // Without a preset, so that they must be seen as order lines too.
        const QJsonObject summary =
            shell_.study(shell_.write("lines.csv", text.toStdString()), "-k 2 --set pool.methods=kmeans");
        QVERIFY2(summary["preset"] == "rfm", (shell_.err + summary["reading"].toString().toStdString()).c_str());
        QCOMPARE(test::exclusionsIn(summary), excluded);
        QCOMPARE(summary["ledger"][1]["used"].toInt(), customers);
        COMPARE_NEAR(summary["ledger"][1]["value_used"].toDouble(), total, 0.005);
        COMPARE_NEAR(summary["ledger"][0]["value_used"].toDouble(), total, 0.005);
        QCOMPARE(sumOf(shell_.table("out/features.csv").at("F").numbers()), orders);
        shell_.score(shell_.path("lines.csv"));
        QCOMPARE(shell_.byId("scored.csv"), shell_.byId("out/segments.csv"));
    }

    void othersOfEachKindAddUp_data() {
        addColumns();
        const auto add = [](const char* kind, const QByteArray& text, const char* excluded, double total = kTotal) {
            QTest::newRow(kind) << text << 40 << kOrders << total << excluded;
        };
        const std::string plain = "customer_id,order_id,order_date,amount";
        const double everyTenth = 12 * 20 + 660;
        add("first line only: German",
            shop("Bestellnummer,Kundennummer,Bestelldatum,Gesamt,Artikel", "{o},{c},{d},{a},Hut\n{o},,,,Schal"),
            "its order's total is on another line 120");
        add("first line only: part refunded",
            shop("Name,Email,Financial Status,Total,Created at,Lineitem price,Id,Refunded Amount",
                 "#{o},k{c}@x.org,partially_refunded,{a},{d},5,9{o},10\n#{o},k{c}@x.org,,,{d},7,,"),
            "its order's total is on another line 120", kTotal - 1200);
        add("first line only: the status",
            shop("order_id,customer_id,date,status,quantity,price", "{o},{c},{d},paid,1,{b}\n{o},{c},{d},,2,5",
                 "9{o},{c},{d},voided,1,9\n9{o},{c},{d},,1,8"),
            "status is voided 24");
        add("a total that mentions tax",
            shop("Order ID,Customer ID,Date,Subtotal (ex tax),Tax Total,Order Total (inc tax)",
                 "{o},{c},{d},{b},10,{a}"),
            "");
        add("an id for each order, and a lasting one",
            shop("order_id,customer_id,customer_unique_id,date,price", "{o},k{o},u{c},{d},{a}"), "");
        add("an amount in an unknown language",
            shop("kund,order_id,datum,kpl,hinta", "{c},{o},{d},2,{b}.50\n{c},{o},{d},1,9.50"), "");
        add("an address in a payment service's words",
            shop("Date,Gross,Fee,From Email Address,Transaction ID", "{d},{a},-1,k{c}@x.org,T{o}"), "");
        add("glued: Dutch", shop("KLANTNUMMER,FACTUURNUMMER,FACTUURDATUM,BEDRAG", "{c},{o},{d},{a}"), "");
        add("Spanish", shop("Fecha de pedido,Número de pedido,Código cliente,Importe", "{d},{o},{c},{a}"), "");
        add("Japanese", shop("注文番号,顧客番号,注文日,金額", "{o},{c},{d},{a}"), "");
        add("addresses in any case",
            shop("Buyer E-Mail,Invoice No,Date,Amount", "k{c}@shop.org,{o},{d},{b}\nK{c}@SHOP.ORG,{o},{d},10"), "");
        add("total on each line: French",
            shop("N° commande,Client,Date,Montant,Article", "A{o},{c},{d},{a},x\nA{o},{c},{d},{a},y"),
            "repeats its order's total 120");
        add("total on some lines",
            shop("invoice,client,date,grand_total,sku", "{o},{c},{d},{a},x", "{o},{c},{d},{a},y"),
            "repeats its order's total 12");
        add("equal prices are not a total",
            shop("order_id,customer_id,date,unit price", "{o},{c},{d},{a}", "{o},{c},{d},{a}"), "",
            kTotal + everyTenth);
        add("converted: by its code",
            shop("customer,date,Amount,Currency,Amount (EUR)", "{c},{d},{y},JPY,{a}", "{c},{d},0,EUR,0"),
            "an amount of 0 12");
        add("converted: base",
            shop("customer_id,date,order_currency,total,base_total", "{c},{d},SEK,{y},{a}", "{c},{d},NOK,0,0"),
            "an amount of 0 12");
        add("void: German", shop("Kunde,Datum,Betrag,Zahlungsstatus", "{c},{d},{a},Bezahlt", "{c},{d},500,Storniert"),
            "Zahlungsstatus is storniert 12");
        add("void: a shop's own words",
            shop("customer_id,date,total,post_status", "{c},{d},{a},wc-completed", "{c},{d},500,wc-failed"),
            "post_status is wc-failed 12");
        add("void: a flag", shop(plain + ",is_cancelled", "{c},{o},{d},{a},false", "{c},9{o},{d},500,true"),
            "marked in is_cancelled 12");
        add("void: a date", shop(plain + ",Cancelled at", "{c},{o},{d},{a},", "{c},9{o},{d},500,{d}"),
            "marked in Cancelled at 12");
        add("void: not a beer", shop(plain + ",product type", "{c},{o},{d},{a},Draft"), "");
        add("refund: credit note", shop("Client,Date,Amount,Document", "{c},{d},{a},Invoice", "{c},{d},5,Credit Note"),
            "", kTotal - 60);
        add("refund: already negative",
            shop("Cliente,Fecha,Importe,Tipo", "{c},{d},{a},Venta", "{c},{d},-5,Devolución"), "", kTotal - 60);
        add("refund: its status", shop(plain + ",status", "{c},{o},{d},{a},paid", "{c},9{o},{d},-5,refunded"), "",
            kTotal - 60);
        add("stray: next year", shop(plain, "{c},{o},{d},{a}") + "101,1,2025-11-02,9\n101,1,2025-11-02,8\n",
            "its date lies far from all others 2");
        add("stray: long ago", shop(plain, "{c},{o},{d},{a}") + "101,1,2004-03-02,9\n",
            "its date lies far from all others 1");
        for (const char* nobody : {"-1", "99999", "Guest", "0000"})
            add(fmt::format("nobody: {}", nobody).c_str(),
                shop(plain, "{c},{o},{d},{a}", std::string(nobody) + ",9{o},{d},70"), "no customer id 12");
        add("nobody: among text ids", shop(plain, "C-{c},{o},{d},{a}", "GUEST,9{o},{d},70"), "no customer id 12");
        add("nobody: an address", shop("email,date,amount", "k{c}@x.org,{d},{a}", "guest@x.org,{d},70"),
            "no customer id 12");
        add("copies: line numbers", shop(plain + ",line_no", "{c},{o},{d},{b},1\n{c},{o},{d},10,2", "{c},{o},{d},10,2"),
            "repeats an earlier line's line_no 12");
        add("copies: a payment's id",
            shop(plain + ",Transaction ID", "{c},{o},{d},{b},t{i}\n{c},{o},{d},10,u{i}", "{c},{o},{d},10,u{i}"),
            "repeats an earlier line's Transaction ID 12");
        add("date: not the customer's", shop("date,customer,when,amount", "1{c}-01-01,{c},{d},{a}"), "");
        add("date: not the delivery",
            shop("ship_date,customer_id,order_id,timestamp,amount", "{d},{c},{o},{d} 10:00,{a}"), "");
        add("date: milliseconds", shop("user_id,timestamp,revenue", "{c},{t}000,{a}"), "");
        add("zero: a voucher", shop(plain, "{c},{o},{d},{a}", "{c},9{o},{d},30\n{c},9{o},{d},-30"), "");
        add("zero: a sample", shop("customer,date,quantity,price", "{c},{d},1,{a}", "{c},{d},3,0"),
            "an amount of 0 12");
    }

    void othersOfEachKindAddUp() { theFaultFilesAddUp(); }

    void aPriceForAllOfALinesUnitsIsNotMultiplied() {
        const auto valueWith = [&](bool forAll) {
            const std::string text = test::tableText("buyer_id,date,quantity,item-price", 90, [&](int i, Random&) {
                const int units = 1 + i % 3;
                return fmt::format("{},{},{},{}", i % 31, isoDate(19'000 + i), units,
                                   (101 + i % 5) * (forAll ? units : 1));
            });
            return shell_.study(shell_.write("items.csv", text)).value("rows")["value_used"].toDouble();
        };
        QCOMPARE(valueWith(true), 180.0 * 103);
        QCOMPARE(valueWith(false), 180.0 * 103);
    }

    void anUnknownIdIsTheCustomerIfSomeComeBackAndSomeDoNot() {
        const auto presetWith = [&](int owners) {
            const std::string text = test::tableText("booking_id,tenant_id,date,amount", 200, [&](int i, Random&) {
                return fmt::format("{},{},{},{}", i, owners < 30 || i < 160 ? i % owners : i, isoDate(19'000 + i),
                                   10 + i % 37);
            });
            return shell_.study(shell_.write("bookings.csv", text)).value("preset").toString();
        };
        QCOMPARE(presetWith(40), "rfm");
        QCOMPARE(presetWith(25), "auto");
    }

    void realSalesAreSeenAsOrderLines() {
        const QString path = test::sharedFile("data/orders/sales_sample.csv");
        SKIP_WITHOUT(path);
        QCOMPARE(shell_.study(path.toStdString()).value("ledger")[1]["used"], 92);
    }

    void aStudyOpensWithWhatItTook() {
        const QString reading = shell_.study("shopify-layout.csv", "--preset rfm").value("reading").toString();
        QCOMPARE(reading,
                 "These are order lines: customers are known by Email, orders by Name, the date is Created at, and the "
                 "value is Total - Refunded Amount. Of 147 order lines, these were "
                 "left out: its order's total is on another line (74).");
        QVERIFY(shell_.read("out/report.html").find("customers are known by Email") != std::string::npos);
    }

    void aMistypedYearMovesNobodysRecency() {
        QCOMPARE(shell_.study("typo-year.csv").value("as_of"), "2025-12-27");
        QCOMPARE(shell_.study("typo-year.csv", "--set filters=order_id<>3000").value("as_of"), "2025-12-27");
        QCOMPARE(shell_.study("orders-one-date-2042.csv").value("as_of"), "2024-12-31");
        QCOMPARE(shell_.study("typo-year.csv", "--set orders.as_of=2052-03-14").value("rows")["used"], 74);
    }

    void aDateThatIsTheCustomersOwnIsNoOrderDate() {
        QCOMPARE(shell_.study("orders-guess-signup-date-first.csv").value("as_of"), "2024-12-31");
        const std::string path =
            shell_.write("joined.csv", test::tableText("customer_id,order_id,date,amount", 90, [](int i, Random&) {
                             return fmt::format("{},{},{},{}", i % 30, i, isoDate(19000 + i % 30), 10 + i);
                         }));
        QVERIFY(shell_.asks(path, "--preset rfm", "--set orders.date="));
    }

    void severalCurrenciesAreAskedAbout() {
        for (const char* name : {"two-currencies.csv", "two-currency-signs.csv"}) {
            QVERIFY(shell_.asks(name, "--preset rfm", "currency.only=") &&
                    shell_.err.find("currency.rates.") != std::string::npos);
            COMPARE_NEAR(
                shell_.study(name, "--set currency.rates.JPY=0.00666666666667").value("rows")["value_used"].toDouble(),
                8225, 0.005);
            QVERIFY(test::exclusionsIn(shell_.study(name, "--set currency.only=USD")).startsWith("not in USD"));
        }
        const std::string three = shell_.write(
            "three.csv",
            shop("Kunde,Datum,Betrag,WKZ", "{c},{d},{a},EUR", "{c},{d},10,CHF\n{c},{d},10,GBP").toStdString());
        QVERIFY(shell_.asks(three, "--set currency.rates.CHF=1", "currency.rates.GBP"));
        QCOMPARE(
            shell_.study(three, "--set currency.rates.CHF=1 --set currency.rates.gbp=2").value("rows")["value_used"],
            kTotal + 360);
        QVERIFY(shell_.asks(
            shell_.write("codes.csv", shop("customer,date,amount", "{c},{d},{a} EUR", "{c},{d},£9").toStdString()), "",
            "several currencies"));
    }

    void whatIsNewInALaterFileIsNotAddedUpBlindly() {
        const std::string header = "customer_id,date,amount,currency,status";
        shell_.study(shell_.write("paid.csv", shop(header, "{c},{d},{a},USD,paid").toStdString()));
        QCOMPARE(test::exclusionsIn(shell_.score(shell_.write(
                     "later.csv", shop(header, "{c},{d},{a},USD,paid", "{c},{d},900,USD,Cancelled").toStdString()))),
                 "status says that it was not paid 12");
        VERIFY_REFUSES(shell_,
                       shell_.scoring(shell_.write(
                           "yen.csv", shop(header, "{c},{d},{a},USD,paid", "{c},{d},900,JPY,paid").toStdString())),
                       "its currency has no rate");
        shell_.score(shell_.write("bare.csv", shop("customer_id,date,amount", "{c},{d},{a}").toStdString()));
        QCOMPARE(shell_.byId("scored.csv"), shell_.byId("out/segments.csv"));
    }

    void aLaterFileThatLacksAColumnIsToldItsOwn() {
        shell_.study(shell_.write("first.csv", shop("customer_id,date,amount", "{c},{d},{a}").toStdString()));
        const std::string later = shop("customer_id,bought_on,amount", "{c},{d},{a}").toStdString();
        VERIFY_REFUSES(shell_, shell_.scoring(shell_.write("renamed.csv", later)),
                       "The columns are: customer_id, bought_on, amount.");
    }

    void roundedIdsStopTheStudy() {
        QVERIFY(shell_.asks("scientific-ids.csv", "--preset rfm", "destroyed the ids"));
        QVERIFY(shell_.asks(
            shell_.write("orders.csv", shop("Kunde;Bestellnummer;Datum;Betrag", "{c};4,{o}E+13;{d};{a}").toStdString()),
            "--set orders.order=Bestellnummer", "destroyed the ids"));
        QVERIFY(shell_.asks(shell_.write("cards.csv", shop("card_number,age", "6.{o}e+15,{a}").toStdString()), "",
                            "destroyed the ids"));
    }

    void whatTheFileLeavesOpenIsAskedAbout() {
        QVERIFY(shell_.asks("peso-thousands.csv", "--preset rfm", "--set import.types.amount=decimal-comma"));
        QVERIFY(shell_.asks("orders-half-without-date.csv", "--preset rfm", "--set accept.lost-lines=yes"));
        QCOMPARE(test::exclusionsIn(shell_.study("orders-half-without-date.csv", "--set accept.lost-lines=yes")),
                 "no date 1122");
        QVERIFY(shell_.asks(
            shell_.write("blank.csv", shop("customer,date,amount", "{c},{d},{a}", "{c},{d},").toStdString()), "",
            "no amount"));
        QVERIFY(shell_.asks(
            shell_.write("pending.csv", shop("customer,date,amount", "{c},{d},{a}", "{c},pending,5").toStdString()), "",
            "no date"));
    }

    void eachGuessCanBeOverruled() {
        const auto total = [&](const char* file, const std::string& setting) {
            return shell_.study(file, "--preset rfm --set " + setting).value("rows")["value_used"].toDouble();
        };
        QCOMPARE(total("order-total-repeated.csv", "orders.amount_of=line"), 39'870);
        QCOMPARE(total("cancelled-orders.csv", "orders.statuses.failed=sale"), 8225 + 1800);
        QCOMPARE(total("refund-type-column.csv", "orders.statuses.refund=void"), 8225);
        QVERIFY(total("guest-customer-zero.csv", "missing.customer_id=none") > 8225);
        COMPARE_NEAR(total("orders-overlapping-exports.csv", "orders.line=none"), 205'000.06, 0.005);
        QCOMPARE(total("two-currencies.csv", "currency.column=none"), 188'515);
    }
};

TESSERA_SUITE(OrderLinesTest)

}  // namespace tessera

#include "order_lines_test.moc"
