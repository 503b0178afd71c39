#include "core/prepare/roles.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"

namespace tessera {
namespace {

/// Higher for a likelier customer id; 0 for none.
int idLikeness(const Column& column, const ColumnSummary& summary) {
    const bool text = column.type() == ColumnType::Text;
    if (column.type() == ColumnType::Date || (!text && !summary.whole)) return 0;
    const bool unique = 100 * summary.distinct >= 98 * summary.filled && summary.filled > 1;
    const bool ofCustomer = hasWord(column.name(), kCustomerWords);
    // An export that was pasted in twice has every id twice.
    if (2 * summary.distinct <= summary.filled)
        return toInt((ofCustomer || lowerCase(column.name()) == "id") && namedLikeId(column.name()) &&
                     summary.distinct > 12 && 4 * summary.distinct > summary.filled);
    if (namedLikeId(column.name()))
        return 3 + (ofCustomer ? 2 : 0) + (unique ? 1 : 0) - (hasWord(column.name(), "row") ? 1 : 0);
    if (!unique) return 0;
    if (ofCustomer && wordsOf(column.name()).size() == 1) return 3;
    if (text) return 2;
    // Row numbers, or codes that are all about as large.
    const bool dense = summary.distinct == summary.filled && summary.max - summary.min < 1.1 * toReal(summary.filled);
    return (dense && (summary.filled >= 30 || summary.min <= 1)) ||
                   (summary.min >= 1e8 && summary.max < 10 * summary.min && column.spelling().digitsOnly)
               ? 1
               : 0;
}

std::pair<Role, std::string> guessRole(const Column& column, const ColumnSummary& summary) {
    const std::string& name = column.name();
    const bool text = column.type() == ColumnType::Text;
    if (summary.filled == 0) return {Role::Ignore, phrase("It is empty.")};
    if (summary.distinct == 1) return {Role::Ignore, phrase("It has one value only.")};
    if (idLikeness(column, summary) > 0) return {Role::Ignore, phrase("It is an id, or names each row.")};
    if ((text || summary.whole) &&
        (namedLikeId(name) || hasWord(name, "zip,postcode,postal,zipcode,plz,phone,mobile,email,sku")) &&
        summary.distinct > 12) {
        return {Role::Ignore, phrase("It holds codes, which measure nothing.")};
    }
    if (text && summary.distinct > 20 && 3 * summary.distinct > summary.filled)
        return {Role::Ignore, phrase("It is free text.")};
    if (summary.distinct <= 20 &&
        (lowerCase(name) == "y" ? summary.distinct <= 3
                                : hasWord(name,
                                          "churn,churned,response,responded,target,label,class,outcome,converted,"
                                          "conversion,exited,attrition,segment,cluster,"
                                          "accepted,complete,award,cancelled,canceled"))) {
        return {Role::Describe, phrase("It looks like an outcome, which segments should explain and not use.")};
    }
    if (text && summary.distinct > 30) return {Role::Describe, phrase("It has too many categories to group by.")};
    if (2 * summary.filled < column.size()) return {Role::Describe, phrase("It is mostly missing.")};
    return {Role::Input, {}};
}

int valueLikeness(const Column& column, const ColumnRole& role) {
    if (role.role != Role::Input || column.type() != ColumnType::Number || role.summary.distinct <= 12) return 0;
    if (hasWord(role.name, "score,avg,average,mean,rate,ratio,per,share,days,count")) return 0;
    if (!hasWord(role.name, "revenue,spend,spent,sales,monetary,clv,ltv,turnover,umsatz,charges,amount,value"))
        return 0;
    return hasWord(role.name, "total,net,lifetime") ? 2 : 1;
}

}  // namespace

bool namedLikeId(std::string_view name) {
    const Names words = wordsOf(name);
    if (words.empty()) return name == "#";
    if (hasWord(words.back(),
                "id,uid,uuid,guid,key,ref,nr,customerid,userid,custid,clientid,memberid,kundennummer,kundennr"))
        return true;
    if (hasWord(words.front(), "id,unnamed") || lowerCase(name) == "index") return true;
    return hasWord(words.back(), "no,num,number,code") &&
           (words.size() == 1 || hasWord(name, kCustomerWords) ||
            hasWord(name, "row,order,invoice,card,stock,product,transaction"));
}

std::vector<ColumnRole> guessRoles(const Table& table, const RunContext& context) {
    const auto& columns = table.columns();
    auto roles = parallelMap(std::ssize(columns), context, [&](Index i) {
        ColumnRole role{.name = columns[i].name(), .summary = summariseColumn(columns[i])};
        std::tie(role.role, role.reason) = guessRole(columns[i], role.summary);
        return role;
    });
    if (roles.empty()) return roles;
    const auto asId = [&](int i) { return idLikeness(columns[i], roles[i].summary); };
    if (const int best = argMax(std::ssize(roles), asId); asId(best) > 0) roles[best].role = Role::Id;
    const auto asValue = [&](int i) { return valueLikeness(columns[i], roles[i]); };
    if (const int best = argMax(std::ssize(roles), asValue); asValue(best) > 0) roles[best].role = Role::Value;
    return roles;
}

std::vector<ColumnRole> applyRoles(std::vector<ColumnRole> roles, const Table& table, const Settings& settings) {
    const auto assign = [&](const std::string& name, Role role) {
        for (ColumnRole& other : roles) {
            if (other.role == role && role == Role::Id) other.role = Role::Ignore;
            if (other.role == role && role == Role::Value) other.role = Role::Input;
        }
        std::ranges::find(roles, table.at(name).name(), &ColumnRole::name)->role = role;
    };
    if (const Names inputs = settings.names(kInputs); !inputs.empty()) {
        const Names value = columnsWith(roles, {Role::Value});
        for (ColumnRole& column : roles) {
            if (column.role == Role::Input || column.role == Role::Value) column.role = Role::Describe;
        }
        for (const std::string& name : inputs)
            assign(name, value == Names{table.at(name).name()} ? Role::Value : Role::Input);
    }
    for (const auto& [name, key] : settings.map(kRoles)) assign(name, static_cast<Role>(placeOfChoice(kRoles, key)));
    if (const std::string id = settings.text(kId); !id.empty()) assign(id, Role::Id);
    return roles;
}

Names columnsWith(const std::vector<ColumnRole>& roles, std::initializer_list<Role> wanted) {
    Names names;
    for (const ColumnRole& column : roles) {
        if (std::ranges::find(wanted, column.role) != wanted.end()) names.push_back(column.name);
    }
    return names;
}

}  // namespace tessera
