#include "core/wording/lexicon.h"

#include <algorithm>

namespace tessera {
namespace {

constexpr std::string_view kSpendWords =
    "spend spent spending revenue sales monetary turnover charges fares clv ltv umsatz";
constexpr std::string_view kIncomeWords = "income salary wage wages earnings einkommen";
constexpr std::string_view kPurchaseWords = "orders purchases transactions bookings frequency";
constexpr std::string_view kChannelWords = "web online offline store catalog catalogue app mobile phone";
constexpr std::string_view kSpanWords = "days weeks months years";
constexpr std::string_view kJoinWords =
    "tenure join joined joining enroll enrol enrolled enrollment signup registered registration membership first";
/// A part or a change of a measure is another measure.
constexpr std::string_view kPartWords =
    "share ratio ration percent rate growth change later expected risk per returned";
constexpr std::string_view kFillerWords =
    "a an the of on in at to by for from and or per any which what how do does you your yourself have has are is be "
    "been please "
    "consider state whether following number count total sum average typical ever customer products product net gross "
    "annual "
    "monthly yearly weekly lifetime score last next days months month year years amount value thousands";

/// An entry holds for a label that has one of `words`, one of `also` if there are any, and none of `unless`.
struct Entry {
    std::string_view words;
    std::string_view also;
    std::string_view unless;
    Notion notion;
};

Notion ageNotion() {
    return {"age",
            {phrase("older"), {}, {}, phrase("Choose channels and pictures for an older audience."), phrase("oldest")},
            {phrase("younger"),
             {},
             {},
             phrase("Choose channels and pictures for a younger audience."),
             phrase("youngest")}};
}

Notion tenureNotion() {
    return {"tenure",
            {phrase("long-standing"), {}, {}, phrase("Thank them for their loyalty, and ask for referrals.")},
            {phrase("newer"),
             {},
             phrase("new"),
             phrase("Help them get the most from what they have, before you sell them more.")},
            phrase("mid-tenure")};
}

Notion recencyNotion() {
    return {"recency",
            {phrase("quieter"), {}, {}, phrase("Give them a reason to come back."), phrase("quietest")},
            {phrase("recently active"), {}, {}, phrase("Follow up while they are active.")}};
}

Notion spendNotion() {
    return {"spend",
            {phrase("high-spending"),
             phrase("big spenders"),
             {},
             phrase("Offer premium ranges and early access, rather than discounts."),
             phrase("top-spending")},
            {phrase("low-spending"),
             phrase("light spenders"),
             {},
             phrase("Try low-priced bundles that raise their spend."),
             phrase("lowest-spending")},
            phrase("mid-spending")};
}

Notion frequencyNotion(std::string often, std::string rarely) {
    return {"frequency",
            {phrase("frequent"),
             std::move(often),
             {},
             phrase("Reward how often they come, with status or a loyalty scheme.")},
            {phrase("occasional"), std::move(rarely), {}, phrase("Stay in mind with automated, seasonal reminders.")}};
}

/// The first that holds is taken.
const std::vector<Entry>& entries() {
    static const std::vector<Entry> kEntries{
        {"age alter edad", {}, "account", ageNotion()},
        {kIncomeWords,
         {},
         "debt ratio",
         {"income",
          {phrase("better-off"), {}, phrase("affluent"), phrase("Lead with quality and service, rather than price.")},
          {phrase("lower-income"), {}, {}, phrase("Lead with value for money.")},
          phrase("mid-income")}},
        {"recency inactive", {}, {}, recencyNotion()},
        {"last", "since ago end", {}, recencyNotion()},
        {"tenure seniority", {}, {}, tenureNotion()},
        {kJoinWords, kSpanWords, {}, tenureNotion()},
        {"deal deals coupon coupons promo promotions voucher vouchers",
         {},
         {},
         {"deals", {{}, phrase("deal seekers"), {}, phrase("Reach them with promotions, and watch the margin.")}}},
        {"discount",
         "share",
         {},
         {"deals", {{}, phrase("deal seekers"), {}, phrase("Reach them with promotions, and watch the margin.")}}},
        {"teen teens teenagers",
         {},
         {},
         {"family", {{}, phrase("parents of teens"), {}, phrase("Show them family offers.")}}},
        {"kid kids children",
         "home household",
         {},
         {"family", {{}, phrase("parents"), {}, phrase("Show them family offers.")}}},
        {"passengers travellers party pax",
         "number size passengers pax",
         {},
         {"party", {{}, phrase("group travellers"), {}, phrase("Offer seats together, and group fares.")}}},
        {"lead advance ahead",
         {},
         "score",
         {"lead",
          {{}, phrase("early bookers"), {}, phrase("Reach them early, with fares that reward planning.")},
          {{}, phrase("late bookers"), {}, phrase("Show them availability and flexibility first.")}}},
        {"stay nights",
         {},
         "saturday weekend",
         {"stay",
          {phrase("long-stay"), {}, {}, phrase("Offer baggage and flexible returns.")},
          {phrase("short-stay"), {}, {}, phrase("Offer convenient times and speed.")}}},
        {"flight trip",
         "duration hours distance",
         {},
         {"haul",
          {phrase("long-haul"), {}, {}, phrase("Offer comfort: seats, meals and upgrades.")},
          {phrase("shorter-haul"), {}, {}, phrase("Compete on price and timetable.")}}},
        {"flight flights", "flights count transactions", kPartWords,
         frequencyNotion(phrase("frequent flyers"), phrase("occasional flyers"))},
        {"due",
         {},
         "amount",
         {"due",
          {phrase("soon-due"),
           {},
           {},
           phrase("Their usual wait is about over: reach them now, through low-cost channels.")}}},
        {"km kilometres mileage", {}, kPartWords, {"frequency", {phrase("high-mileage")}, {phrase("low-mileage")}}},
        {"partner",
         "points miles",
         {},
         {"partners", {{}, phrase("partner users"), {}, phrase("Send them partners' offers.")}}},
        {"growth", {}, {}, {"growth"}},
        {"miles points",
         {},
         "share ratio ration percent rate growth flight",
         {"points",
          {{}, phrase("points collectors"), {}, phrase("Show them what their points can buy.")},
          {phrase("low-points"), {}, {}, phrase("Explain how to earn points.")}}},
        {"debt debts",
         {},
         {},
         {"debt",
          {phrase("high-debt"), {}, {}, phrase("Check what they can afford before you offer credit.")},
          {phrase("low-debt")}}},
        {"satisfaction nps csat",
         {},
         {},
         {"mood",
          {phrase("more satisfied"), {}, {}, phrase("Ask them for reviews and referrals.")},
          {phrase("less satisfied"), {}, {}, phrase("Find out what disappoints them, before any selling.")}}},
        {"visits sessions logins",
         {},
         kPartWords,
         {"visits",
          {{},
           phrase("frequent visitors"),
           {},
           phrase("Turn their visits into orders, with reminders and offers on the site.")}}},
        {kPurchaseWords, {}, "share ratio percent rate growth expected between bonus", frequencyNotion({}, {})},
        {"order purchase", "number count", kPartWords, frequencyNotion({}, {})},
        {kSpendWords, {}, kPartWords, spendNotion()},
        {"value", "customer lifetime order", kPartWords, spendNotion()}};
    return kEntries;
}

Names wordsBeyond(const std::string& label, std::string_view others) {
    Names words = split(label.substr(0, label.find(" (")), ' ');
    std::erase_if(words, [&](const std::string& word) {
        return wordsOf(word).empty() || mentions(word, others) || mentions(word, kFillerWords);
    });
    return words;
}

/// Spend or purchases in one channel, or on one kind of goods.
std::optional<Notion> narrowedNotion(const Trait& trait, const Notion& notion) {
    if (notion.theme != "spend" && notion.theme != "frequency") return std::nullopt;
    for (const std::string& channel : wordsOf(trait.label)) {
        if (mentions(channel, kChannelWords))
            return Notion{
                "channel",
                {{}, phrase("{} shoppers", channel), {}, phrase("Reach them through their own channel: {}.", channel)},
                notion.low};
    }
    const Names goods = wordsBeyond(trait.label, kSpendWords);
    if (!mentions(trait.label, "spend spent spending") || goods.size() != 1) return std::nullopt;
    std::string kind = lowerCase(goods[0]);
    if (kind.ends_with('s') && !kind.ends_with("ss") && !kind.ends_with("ies")) kind.pop_back();
    return Notion{
        "spend",
        {{}, phrase("{} lovers", kind), {}, phrase("Lead with {} in what you send them.", lowerCase(goods[0]))},
        notion.low,
        notion.middle};
}

Notion reversed(Notion notion) {
    std::swap(notion.high, notion.low);
    return notion;
}

}  // namespace

bool mentions(const std::string& label, std::string_view words) {
    const std::string padded = fmt::format(" {} ", words);
    return std::ranges::any_of(
        wordsOf(label), [&](const std::string& word) { return padded.find(" " + word + " ") != std::string::npos; });
}

std::string gistOf(const std::string& label) {
    constexpr std::size_t kWholeWords = 3;
    constexpr std::size_t kGistWords = 2;
    Names words = split(label.substr(0, label.find(" (")), ' ');
    if (words.size() > kWholeWords) {
        if (Names telling = wordsBeyond(label, "with"); !telling.empty()) words = std::move(telling);
        words.resize(std::min(words.size(), kGistWords));
    }
    std::string gist = join(words, " ");
    std::erase_if(gist, [](char c) { return c == '?' || c == ','; });
    return uncapitalised(gist);
}

std::optional<Notion> notionOf(const Trait& trait) {
    const std::string& label = trait.label;
    if (mentions(label, "birth born birthday")) return reversed(ageNotion());
    if (trait.kind == Trait::Kind::Date) {
        if (mentions(label, "last latest recent")) return reversed(recencyNotion());
        if (mentions(label, kJoinWords) || mentions(label, "customer member since start opened created"))
            return reversed(tenureNotion());
        return std::nullopt;
    }
    if (const std::size_t colon = label.find(": ");
        colon != std::string::npos && mentions(label, "share") && mentions(label, "spend")) {
        const std::string goods = label.substr(colon + 2);
        return Notion{"goods",
                      {{}, phrase("{} buyers", goods), {}, phrase("Lead with {} in what you send them.", goods)}};
    }
    const auto found = std::ranges::find_if(entries(), [&](const Entry& entry) {
        return mentions(label, entry.words) && (entry.also.empty() || mentions(label, entry.also)) &&
               !mentions(label, entry.unless);
    });
    if (found == entries().end()) return std::nullopt;
    return narrowedNotion(trait, found->notion).value_or(found->notion);
}

std::string peopleNoun(const std::string& id, const std::vector<Trait>& traits) {
    for (const auto& [word, noun] : {std::pair("member", phrase("members")),
                                     {"subscriber", phrase("subscribers")},
                                     {"respondent", phrase("respondents")},
                                     {"donor", phrase("donors")},
                                     {"client", phrase("clients")},
                                     {"user", phrase("users")}}) {
        if (mentions(id, word)) return noun;
    }
    const bool travel = std::ranges::any_of(traits, [](const Trait& trait) {
        return trait.input && mentions(trait.label, "flight flights trip destination");
    });
    return travel ? phrase("travellers") : phrase("customers");
}

bool namesMoney(const std::string& label) {
    // A label that ends in brackets has its unit there.
    return (mentions(label, kSpendWords) || mentions(label, kIncomeWords) ||
            mentions(label, "amount value price fare cost profit")) &&
           !mentions(label, "share ratio percent rate score count number thousands") && !label.ends_with(')');
}

}  // namespace tessera
