#pragma once

#include <QString>

#include "core/base/text.h"

namespace tessera {

inline QString qt(const std::string& text) { return QString::fromStdString(text); }

/// phrase() for Qt. The window and the core share one catalogue of translations.
template <class... Args>
QString say(fmt::format_string<Args...> pattern, Args&&... args) {
    return qt(phrase(pattern, std::forward<Args>(args)...));
}

/// For the places, such as tooltips, where Qt would take a user's text for markup.
inline QString asMarkup(const std::string& text) {
    return text.empty() ? QString() : "<qt>" + qt(text).toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

}  // namespace tessera
