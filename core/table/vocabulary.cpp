#include "core/table/vocabulary.h"

#include <algorithm>
#include <map>
#include <set>

namespace tessera {
namespace {

// English first, then German, French, Spanish, Portuguese, Italian, Dutch, the Nordic languages, Polish, Turkish,
// Russian, Chinese, Japanese and Korean, where they have a word in common use. An entry of several words is written
// without its spaces.
const std::map<Term, std::string_view> kVocabulary{
    {Term::Customer,
     "customer customers cust client member user account acct buyer shopper subscriber patron donor guest purchaser "
     "passenger respondent loyalty card subscription membership kunde kunden kaufer mitglied mitglieds acheteur "
     "cliente clientes usuario socio comprador klant klanten kund asiakas klient klienta musteri клиент клиента "
     "покупатель 客户 客戶 用户 会员 顾客 顧客 会員 고객 회원 constituent supporter visitor patient payer kd kdnr "
     "debitor kunder zakaznik ugyfel pelanggan 买家"},
    {Term::Order,
     "order orders ordered invoice receipt basket booking purchase sale bill bestell bestellung auftrag auftrags "
     "rechnung rechnungs beleg kauf commande facture achat pedido factura fatura compra venta orden encomenda ordine "
     "fattura bestel bestelling factuur ordre faktura zamowienia zamowienie siparis заказ заказа 订单 訂單 注文 受注 "
     "購入 주문 gift donation reservation tilaus objednavka rendeles pesanan"},
    {Term::Payment,
     "transaction txn trans payment charge paid transaktion transaktions zahlung paiement transaccion pago pagamento "
     "transacao transazione 交易 取引"},
    {Term::Line, "line lineitem row position pos zeile zeilen ligne linea linha riga regel 明細"},
    {Term::Search, "search individual session query request suche recherche busqueda"},
    {Term::Product,
     "product item stock sku article variant ticket artikel produkt produit producto articulo produto prodotto 商品 "
     "产品 brand marke marque marca"},
    {Term::Description,
     "description desc beschreibung bezeichnung libelle descripcion descricao descrizione omschrijving"},
    {Term::Discount, "discount rabatt remise descuento desconto sconto korting 折扣"},
    {Term::Id, "id uid uuid guid key ref reference identifier identifiant identificador kennung 编号 番号 번호"},
    {Term::Serial, "no nr num nbr nro number nummer numero numer nº номер 号"},
    {Term::Code, "code codigo codice cod kod код コード 代码"},
    {Term::Postcode, "zip postcode postal plz cep sku ean"},
    {Term::Name, "name names nom nombre nome naam navn namn nazwa имя 名 名称 이름"},
    {Term::NamePart, "first last full given family middle billing shipping sur fore nick vor nach voor achter"},
    {Term::Person,
     "contact recipient holder owner referrer referred invited manager rep agent spouse prenom apellido apellidos "
     "sobrenome cognome nazwisko imie фамилия фио 姓名 氏名 名前 ansprechpartner betreuer salesperson advisor vendedor "
     "conseiller"},
    {Term::Contact,
     "phone telephone tel mobile cell fax address addr street iban ssn passport ip telefon handy adresse anschrift "
     "strasse straße telefono direccion telefone endereco indirizzo telefoon adres телефон адрес 电话 手机 地址 電話 "
     "住所"},
    {Term::Email, "email mail correo courriel epost 邮箱 メール"},
    {Term::Date,
     "date dt day datum fecha data dato tarih tag jour dia дата 日期 日付 日時 日 날짜 일자 pvm datoen tanggal"},
    {Term::Timestamp,
     "time timestamp ts at created creation placed processed epoch unix utc joined since seen login erstellt zeit "
     "zeitpunkt zeitstempel horodatage creado criado hora время 时间"},
    {Term::Birth,
     "dob birth birthday born geburts geburtstag geboren naissance nacimiento nascimento nascita geboorte 生年月日 "
     "出生"},
    {Term::Year, "year yr jahr annee ano anno jaar год"},
    {Term::Elapsed, "days weeks months since ago recency last tage seit jours depuis dias desde giorni dagen"},
    {Term::Weekday, "weekday dow dayofweek wochentag"},
    {Term::Hour, "hour stunde heure"},
    {Term::Grouping, "region channel type category group code id country state branch zone gender geography"},
    {Term::Outcome,
     "churn churned response responded outcome converted conversion exited attrition accepted complete completed award "
     "cancelled canceled cancellation unsubscribed defaulted gekundigt kundigung abwanderung storniert resilie "
     "abandono cancelado attrited terminated"},
    {Term::Loss,
     "churn churned exited attrition attrited cancelled canceled cancellation cancellations unsubscribed default "
     "defaulted terminated lapsed lost inactive noshow complain complaint complaints fraud refunded returned "
     "gekundigt kundigung abwanderung storniert resilie abandono cancelado baja"},
    {Term::Earlier, "previous previously prior past earlier before former"},
    {Term::Prediction, "predicted prediction probability propensity likelihood forecast prognose prevision prediccion"},
    {Term::Score, "score risk risiko risque riesgo"},
    {Term::Segmentation, "segment cluster label target"},
    {Term::Status, "status state result statut etat estado stato situacao durum статус 状态 状態 ステータス"},
    {Term::Type, "type kind typ art tipo soort тип 类型 区分 種別"},
    {Term::Choice, "booked chosen choice selected gebucht choisi elegido"},
    {Term::Measure,
     "age income salary wage balance miles points distance population limit worth budget assets debt loan volume "
     "weight size area views impressions followers seconds duration alter edad einkommen gehalt revenu salaire ingreso "
     "ingresos salario renda reddito inkomen 收入 年収"},
    {Term::Revenue,
     "revenue spend spent spending sales monetary clv ltv turnover charges umsatz erlos ausgaben ventes depenses "
     "ventas gasto vendas receita faturamento fatturato spesa omzet przychod ciro выручка 销售额 売上 매출"},
    {Term::Amount,
     "amount amt mnt value betrag wert montant valeur importe monto valor importo valore bedrag belopp belop beløb "
     "kwota wartosc tutar сумма 金额 金額 금액 summa castka osszeg jumlah"},
    {Term::Total, "total grand lifetime sum gross gesamt summe brutto totale totaal toplam итого 合计 总计 合計"},
    {Term::Latest, "last latest recent recency letzter letzte dernier derniere ultimo ultima laatste"},
    {Term::Purchases,
     "orders purchases transactions bookings flights trips frequency bestellungen kaufe commandes achats pedidos "
     "compras ordini"},
    {Term::Cost, "cost costs kosten cout couts coste costo custo"},
    {Term::Subtotal, "subtotal subtotale subtotaal zwischensumme soustotal"},
    {Term::Net, "net netto neto liquido"},
    {Term::Price,
     "price fare each unit preis einzel prix precio preco prezzo prijs pris cena fiyat цена 单价 価格 単価"},
    {Term::Quantity,
     "quantity qty units menge anzahl stuck quantite qte cantidad quantidade quantita aantal antal ilosc adet "
     "количество 数量"},
    {Term::Charge,
     "tax taxes vat discount cost costs fee fees shipping freight postage tip outstanding due margin profit commission "
     "steuer mwst rabatt versand kosten tva remise frais iva descuento envio costo desconto frete sconto btw korting "
     "税 折扣 送料"},
    {Term::Converted,
     "converted base home reporting settlement settled functional normalized umgerechnet haus converti convertido"},
    {Term::Currency,
     "currency ccy curr wahrung waehrung devise moneda divisa moeda valuta waluta валюта 币种 货币 通貨"},
    {Term::Rate,
     "score avg average mean median rate ratio per share pct percent max min predicted durchschnitt moyen promedio"},
    {Term::Count, "count cnt days frequency times anzahl"},
    {Term::OtherEvent,
     "ship shipped shipping delivery delivered due updated modified fulfilled cancelled canceled refunded expiry "
     "expires signup registered registration export exported liefer versand livraison entrega envio consegna 发货 "
     "出荷"},
    {Term::Until, "to until"},
    {Term::Convenience, "duration hours stops flights airlines lcc layover connections"},
    {Term::Stay, "stay"},
    {Term::Yes, "yes true t y ja wahr oui vrai si sim verdadero tak да 是 はい"},
    {Term::No, "no false f n nein falsch non faux nao falso nee nej nie нет 否 いいえ"},
    // The commonest in many countries: enough to know a column of names by a part of it.
    {Term::GivenName,
     "aaron adam adrian ahmed aisha alan albert alberto alejandro alessandro alex alexander ali alice amanda amy ana "
     "andre andrea andreas andrew angela ann anna anne anthony antonio barbara ben benjamin beth bob brian bruno "
     "camille carl carla carlos carmen carol caroline catherine charles chen chloe chris christian christine "
     "christopher claire clara claudia dan daniel david deborah diana diego dirk donna edward elena elizabeth ella "
     "emily emma eric erik eva fatima felix fernando francesca francesco francisco frank gabriel gary george giovanni "
     "giulia giuseppe grace hana hannah hans helen henry hiroshi hugo ian ines ingrid isabel isabella ivan jack jacob "
     "james jan jane jason javier jean jeff jennifer jessica joao joe johan john jonas jorge jose joseph joshua juan "
     "julia julie jurgen kai karen karl kate kenneth kevin kim klaus lars laura lea lena leo li linda lisa luca lucas "
     "lucia lucy luis lukas manuel marc marco margaret maria marie mario mark marta martin mary matteo matthew max "
     "maya mehmet melissa mia michael michelle miguel mike mohamed mohammed monika muhammad nancy natalia nicolas "
     "nicole nina noah olga oliver olivia omar oscar pablo paolo patricia patrick paul paula pedro peter petra "
     "philippe pierre piotr priya rachel rahul raj rebecca richard robert roberto rosa ruth ryan sabine sam samuel "
     "sandra sara sarah scott sean sergei simon sofia sophie stefan stephanie stephen steve steven susan sven thomas "
     "tim tom ursula victor wei william wolfgang yuki zoe"},
    {Term::Street,
     "street st road rd avenue ave lane drive boulevard blvd way court close strasse straße str weg rue calle avenida "
     "rua via straat laan ul"},
    {Term::Guest,
     "guest anonymous anon unknown walkin walkincustomer cash cashcustomer cashsale none na nobody noemail nocustomer "
     "unregistered unassigned deleted guestuser guestcustomer guestcheckout gast anonym unbekannt laufkunde barverkauf "
     "invite anonyme inconnu invitado anonimo desconocido convidado consumidorfinal ospite onbekend гость 游客 散客 "
     "ゲスト"},
    {Term::Sale,
     "sale sales purchase order invoice payment charge paid complete completed succeeded success successful shipped "
     "delivered fulfilled captured settled verkauf kauf rechnung bezahlt abgeschlossen geliefert versendet vente achat "
     "facture paye payee livre livree venta compra pagado completado entregado venda pago entregue vendita pagato "
     "verkoop betaald 销售 已完成 已支付 完了"},
    {Term::Refund,
     "refund refunds chargeback creditnote creditmemo gutschrift erstattung ruckerstattung retoure remboursement avoir "
     "reembolso devolucion devolucao estorno rimborso terugbetaling zwrot возврат 退款 退货 返金 返品"},
    {Term::Return, "return returns credit reversal storno ruckgabe retour reso"},
    {Term::Failed,
     "failed failure declined denied rejected unpaid notpaid expired abandoned draft fraud error fehlgeschlagen "
     "abgelehnt unbezahlt echoue echouee refuse refusee fallido rechazado recusado fallito mislukt 失败 失敗 "
     "misslyckad nieudane ошибка"},
    {Term::Reversed,
     "cancelled canceled cancel void voided refunded returned reversed storniert abgebrochen erstattet retourniert "
     "annule annulee rembourse remboursee cancelado cancelada anulado anulada reembolsado devuelto estornado annullato "
     "rimborsato geannuleerd terugbetaald anulowane iptal отменен 已取消 取消 已退款 キャンセル 취소 makulerad "
     "annullerad avbruten annulleret kansellert peruttu peruutettu anulowano zruseno dibatalkan отменено 关闭"},
    {Term::NoAnswer,
     "refused declined dontknow donotknow dk unsure notsure noanswer notanswered skipped prefernottosay "
     "prefernottoanswer undisclosed withheld notavailable notprovided notgiven notstated notspecified nodata "
     "notapplicable tbd tbc error invalid blank empty keineangabe unbekannt verweigert weißnicht inconnu nsp refus "
     "desconocido nosabe nsnc sconosciuto onbekend 不明 未知"},
    {Term::Ending,
     "churned attrited lapsed inactive lost won converted terminated noshow gekundigt inaktiv resilie baja inactivo"},
    {Term::Negation,
     "not no non partial partially partly nicht teilweise partiel partiellement parcial parcialmente deels"},
    {Term::MonthName,
     "jan january feb february mar march apr april may jun june jul july aug august sep sept september oct october nov "
     "november dec december"},
    {Term::DayName,
     "mon monday tue tues tuesday wed wednesday thu thur thurs thursday fri friday sat saturday sun sunday"},
    {Term::Paradata,
     "responseid respondentid collectorid startdate enddate recordeddate durationinseconds progress finished status "
     "distributionchannel userlanguage locationlatitude locationlongitude"},
    {Term::Never, "never notyet nie niemals nochnie jamais nunca mai nooit aldrig nigdy никогда 从未"},
    {Term::Unlimited, "unlimited infinite unbegrenzt illimite ilimitado illimitato onbeperkt 无限 無制限"},
    {Term::TotalsLabel,
     "total totals sum subtotal average mean summe gesamt zwischensumme ergebnis totale totaal totalt suma razem "
     "toplam mittelwert durchschnitt итого всего 汇总 合计 总计 小计 合計 総計 小計 합계"},
    {Term::Everyone, "grand overall all general rows records customers"},
};

/// Scripts without spaces begin here, at U+3000.
bool isUnspaced(std::string_view word) { return static_cast<unsigned char>(word[0]) >= 0xE3; }

bool isKnown(const std::string& word) {
    static const std::set<std::string> kAll = [] {
        std::set<std::string> all;
        for (const auto& [term, words] : kVocabulary) {
            // Words for cells are short, and would be found inside any name.
            if (term < Term::Yes) all.insert(wordsFor(term).begin(), wordsFor(term).end());
        }
        return all;
    }();
    return kAll.contains(word);
}

/// The known words that make up the whole, the longest first; none if there are no such.
Names unglued(const std::string& word, int mostParts) {
    if (isKnown(word)) return {word};
    // Two letters, as in "id" or "nr", are a word only at the end.
    for (std::size_t length = word.size() - 1; mostParts > 1 && length > 2; --length) {
        if (!isKnown(word.substr(0, length))) continue;
        if (Names rest = unglued(word.substr(length), mostParts - 1); !rest.empty()) {
            rest.insert(rest.begin(), word.substr(0, length));
            return rest;
        }
    }
    return {};
}

/// The known words anywhere in it, and what lies between them.
Names picked(const std::string& text) {
    Names found{""};
    for (std::size_t at = 0; at < text.size();) {
        std::size_t length = text.size() - at;
        while (length > 0 && !isKnown(text.substr(at, length))) --length;
        if (length == 0) {
            found.back() += text[at++];
            continue;
        }
        found.insert(found.end(), {text.substr(at, length), ""});
        at += length;
    }
    std::erase(found, "");
    return found;
}

bool isWordFor(const std::string& word, Term term) { return std::ranges::binary_search(wordsFor(term), word); }

}  // namespace

const Names& wordsFor(Term term) {
    static const std::map<Term, Names> kLists = [] {
        std::map<Term, Names> lists;
        for (const auto& [key, words] : kVocabulary) std::ranges::sort(lists[key] = split(withoutAccents(words), ' '));
        return lists;
    }();
    return kLists.at(term);
}

Words::Words(std::string_view text) {
    constexpr int kLongest = 120;
    constexpr int kMostGlued = 4;
    for (const std::string& word : wordsOf(withoutAccents(shortened(text, kLongest)))) {
        const Names parts = isUnspaced(word) ? picked(word) : unglued(word, kMostGlued);
        if (parts.empty()) words_.push_back(word);
        words_.insert(words_.end(), parts.begin(), parts.end());
    }
}

bool Words::has(Term term) const {
    return std::ranges::any_of(words_, [&](const std::string& word) { return isWordFor(word, term); }) || spell(term);
}

bool Words::hasAny(std::initializer_list<Term> terms) const {
    return std::ranges::any_of(terms, [&](Term term) { return has(term); });
}

bool Words::startsWith(Term term) const { return !words_.empty() && isWordFor(words_.front(), term); }
bool Words::endsWith(Term term) const { return !words_.empty() && isWordFor(words_.back(), term); }

bool Words::areAll(std::initializer_list<Term> terms) const {
    return !words_.empty() && std::ranges::all_of(words_, [&](const std::string& word) {
        return std::ranges::any_of(terms, [&](Term term) { return isWordFor(word, term); });
    });
}

bool Words::spell(Term term) const { return isWordFor(join(words_, ""), term); }

}  // namespace tessera
