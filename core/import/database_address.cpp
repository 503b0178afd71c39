#include "core/import/database_address.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <optional>

#include "core/base/error.h"

namespace tessera {
namespace {

QRegularExpression addressPattern(const char* text) {
    return QRegularExpression(text, QRegularExpression::CaseInsensitiveOption);
}

// A character for each byte, so that text in any encoding comes back as it was.
QString bytesAsText(const std::string& bytes) { return QString::fromLatin1(QByteArrayView(bytes)); }
std::string textAsBytes(const QString& text) { return text.toLatin1().toStdString(); }

/// The kind of server, as "mysql" for mysql+pymysql:// or jdbc:mysql:. Empty for anything but a URL.
QString serverKind(const QString& location) {
    static const auto kScheme = addressPattern(R"(^\s*(?|jdbc:(\w+):|(?!file:)([a-z][\w.-]+)(?:\+[\w+]+)?://))");
    return kScheme.match(location).captured(1).toLower();
}

bool isKeywordAddress(const QString& text) {
    static const auto kKeyword = addressPattern(
        R"(^\s*(?:host|hostaddr|port|dbname|user|password|passfile|service|options|ssl\w+|connect_timeout|application_name)\s*=)");
    return kKeyword.match(text).hasMatch();
}

bool isOdbcAddress(const QString& text) {
    static const auto kPairs = addressPattern(
        R"(^\s*(?:server|driver|dsn|provider|data source|host|database|uid|user id|username|pwd|password)\s*=[^;=]*;[\w ]+=)");
    return kPairs.match(text).hasMatch();
}

/// Where `user:password@` has its colon and its at sign.
struct Credentials {
    qsizetype colon = 0;
    qsizetype at = 0;
};

/// In the URL whose "://" ends at `start`. People do not escape their passwords, so one may hold any character.
std::optional<Credentials> findCredentials(const QString& text, qsizetype start) {
    static const auto kUser = addressPattern(R"(\G[^\s:/?\["]*:)");
    static const auto kPort = addressPattern(R"(\G\d+(?:[/,;?\s"').:]|$))");
    static const auto kOptions = addressPattern(R"([?&;][a-z_]{3,}=)");
    static const auto kUrlEnd = addressPattern(R"(\s|"[,}\]]|$)");
    static const auto kLineEnd = addressPattern(R"(\n|://|$)");
    const auto user = kUser.match(text, start);
    if (!user.hasMatch()) return std::nullopt;
    const qsizetype first = user.capturedEnd();
    const QString rest = text.mid(first, text.indexOf(kLineEnd, first) - first);
    const bool port = kPort.match(rest).hasMatch();
    // Where the text is nothing but an address, even a space does not end it.
    const bool alone = !port && !text.left(start).trimmed().contains(' ') && !serverKind(text).isEmpty();
    const QString url = alone ? rest : rest.left(rest.indexOf(kUrlEnd));
    // An at sign among the options, as in ?user=ann@shop, parts nothing.
    qsizetype at = url.left(url.indexOf(kOptions)).lastIndexOf('@');
    if (at < 0 && !port) at = url.lastIndexOf('@');
    if (at < 0 && !port) at = rest.lastIndexOf('@', rest.indexOf(kUrlEnd, rest.indexOf('@')) - 1);
    return at < 0 ? std::nullopt : std::optional(Credentials{first - 1, first + at});
}

void removeUrlPasswords(QString& text) {
    for (qsizetype scheme = 0; (scheme = text.indexOf("://", scheme + 1)) >= 0;) {
        if (const auto found = findCredentials(text, scheme + 3)) text.remove(found->colon, found->at - found->colon);
    }
}

void removeKeywordPasswords(QString& text) {
    // A double quote before punctuation closes the message's quotation of the address.
    static const QString kLetter = R"((?!"(?:[\s.,:;}\]]|$)))";
    static const QString kKey = "(?:ssl|pg)?(?:password|passwd|pwd)";
    static const QString kQuoted = R"('(?:\\.|[^'\\\n])*+'?)";
    static const QString kValue = "(?:" + kQuoted + ")?(?:" + kLetter + R"((?:\\.|\S))*+)";
    const auto compiled = [](const QString& pattern) { return addressPattern(qPrintable(pattern)); };
    // Each notation ends its values in its own way.
    static const QString kOption = kKey + "=(?:" + kLetter + R"((?!&\w+=)\S)*+)";
    static const auto kInnerOption = compiled("(?<=[?&])" + kOption + "&");
    static const auto kLastOption = compiled("[?&]" + kOption);
    static const auto kOdbc =
        compiled(";[ ]*" + kKey + R"([ ]*=(?:\{(?:[^}\n]|\}\})*+\})?(?:)" + kLetter + R"([^;\n])*+)");
    // Words without a key that come before the next one are still the password's.
    static const QString kStrayWords = R"((?:(?: +[^\s=]+)+(?= +\w+=))?)";
    static const auto kTight = compiled(R"((?<![^\s"'(:=]))" + kKey + "=" + kValue + kStrayWords + " ?");
    // "password = 1" alone may be a formula.
    static const auto kOtherKeyword = addressPattern(R"(\b(?:host|hostaddr|dbname|user|service) *=)");
    text.remove(kInnerOption).remove(kLastOption).remove(kOdbc);
    if (text.contains(kOtherKeyword)) {
        static const auto kSpaced = compiled("(" + kKey + ")[ ]*=[ ]*");
        text.replace(kSpaced, "\\1=");
    }
    text.remove(kTight);
}

/// Without a scheme, as user:password@host/database, or as Oracle's user/password@host.
void removeBarePasswords(QString& text) {
    static const auto kOracle = addressPattern(R"((jdbc:oracle:\w+:\w+)/\S*@)");
    static const auto kBare =
        addressPattern(R"((?<![^\s"'])(?!jdbc:|mailto:)([\w.-]{2,}+):(?!//)[^\s"]+@(?=[\w.-]+[:/(]))");
    text.replace(kOracle, "\\1@").replace(kBare, "\\1@");
}

/// libpq would take what follows a password's @ or / for the host, look it up, and quote it.
QString withEscapedCredentials(QString url) {
    const qsizetype start = url.indexOf("://") + 3;
    const auto found = findCredentials(url, start);
    if (!found) return url;
    static const auto kLonePercent = addressPattern("%(?![0-9a-f]{2})");
    const auto escaped = [&](qsizetype from, qsizetype to) {
        const QString part = url.mid(from, to - from);
        return QString::fromLatin1(part.toLatin1().toPercentEncoding(part.contains(kLonePercent) ? "" : "%"));
    };
    return url.left(start) + escaped(start, found->colon) + ':' + escaped(found->colon + 1, found->at) +
           url.mid(found->at);
}

}  // namespace

bool isDatabaseUrl(const std::string& location) {
    const QString text = bytesAsText(location);
    if (!serverKind(text).isEmpty()) return true;
    return (isKeywordAddress(text) || isOdbcAddress(text)) && !QFileInfo::exists(QString::fromStdString(location));
}

std::string withoutPassword(const std::string& text) {
    if (text.find('@') == std::string::npos && text.find('=') == std::string::npos) return text;
    QString safe = bytesAsText(text);
    removeUrlPasswords(safe);
    removeKeywordPasswords(safe);
    removeBarePasswords(safe);
    return textAsBytes(safe);
}

std::string withPassword(const std::string& address, const std::string& password) {
    std::string whole = isDatabaseUrl(address) ? address : "postgres://" + address;
    if (password.empty()) return whole;
    QByteArray secret = QByteArray::fromStdString(password);
    if (serverKind(bytesAsText(whole)).isEmpty())
        return whole + " password='" + secret.replace('\\', "\\\\").replace('\'', "\\'").toStdString() + "'";
    return whole + (whole.find('?') == std::string::npos ? "?" : "&") +
           "password=" + secret.toPercentEncoding().toStdString();
}

std::string postgresAddress(const std::string& location) {
    const QString text = bytesAsText(std::string(trimmed(location)));
    const QString kind = isOdbcAddress(text) ? "ODBC" : serverKind(text);
    if (kind.isEmpty()) return location;
    if (kind != "postgres" && kind != "postgresql") {
        throw InputError(phrase("Tessera cannot read from {} addresses. It reads PostgreSQL servers, SQLite files, and "
                                "tables that are exported to a file.",
                                textAsBytes(kind)),
                         "unknown-database");
    }
    // JDBC may name a local database alone.
    static const auto kScheme = addressPattern(R"(^(?:jdbc:)?[\w+]+:(//)?)");
    const auto scheme = kScheme.match(text);
    const QString rest = text.mid(scheme.capturedEnd());
    return textAsBytes(withEscapedCredentials((scheme.hasCaptured(1) ? "postgresql://" : "postgresql:///") + rest));
}

}  // namespace tessera
