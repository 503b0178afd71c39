#pragma once

#include <functional>
#include <pugixml.hpp>
#include <string>

#include "core/base/context.h"

// The XML parts of a workbook. Names are matched without their namespace's prefix, and damage is an InputError.
namespace tessera {

class ZipReader;

inline bool isNamed(const char* qualified, std::string_view name) {
    const std::string_view whole(qualified);
    return whole.ends_with(name) && (whole.size() == name.size() || whole[whole.size() - name.size() - 1] == ':');
}

/// Empty if it is absent.
std::string_view attributeOf(pugi::xml_node element, std::string_view name);

using XmlVisitor = std::function<void(pugi::xml_node)>;

/// Calls back with each element of a small part.
void forElements(ZipReader& zip, const std::string& part, const XmlVisitor& visit);

/// For a part that may be huge, since it lists elements of one name.
struct XmlList {
    std::string name;
    /// Gets the parent of some of them, on any thread. What it gives is then called in the order of the part.
    std::function<std::function<void()>(pugi::xml_node)> read;
    /// Gets each element that lies outside the list.
    XmlVisitor visitRest = [](pugi::xml_node) {};
};

void readList(ZipReader& zip, const std::string& part, const XmlList& list, const RunContext& context);

}  // namespace tessera
