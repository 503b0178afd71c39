#include "core/import/xml_part.h"

#include "core/base/parallel.h"
#include "core/files/zip_file.h"
#include "core/import/workbook.h"

namespace tessera {
namespace {

/// The document refers to the text.
void parseXml(pugi::xml_document& document, std::string& text, bool isFragment) {
    const unsigned options =
        pugi::parse_default | pugi::parse_ws_pcdata_single | (isFragment ? pugi::parse_fragment : 0);
    const bool isUtf8 = QByteArrayView(text).isValidUtf8();
    const pugi::xml_parse_result result = document.load_buffer_inplace(
        text.data(), text.size(), options, isFragment ? pugi::encoding_utf8 : pugi::encoding_auto);
    if (!result || (result.encoding == pugi::encoding_utf8 && !isUtf8)) refuseDamagedWorkbook();
}

void visitAll(const pugi::xml_document& document, const XmlVisitor& visit) {
    document.find_node([&](pugi::xml_node node) {
        if (node.type() == pugi::node_element) visit(node);
        return false;
    });
}

/// Cuts a part, as it is unpacked, into runs of whole elements that can be parsed side by side.
class ListCutter {
public:
    ListCutter(const XmlList& list, const RunContext& context) : list_(list), context_(context) {}

    void take(QByteArrayView bytes) {
        // A parsed text takes about this many times its size.
        constexpr double kParsedSize = 6;
        constexpr std::size_t kLongUncut = 1 << 24;
        context_.checkStop();
        const std::size_t searched = pending_.size();
        pending_.append(bytes.data(), bytes.size());
        if (pending_.size() > kLongUncut) requireRoomForCells(kParsedSize * toReal(pending_.size()));
        if (closing_.empty() && !findStart(searched)) return;
        const std::size_t from = searched > pending_.size() ? 0 : searched;
        const std::size_t last = std::string_view(pending_).substr(from).rfind(closing_);
        if (last == std::string::npos || endsWithinLiteral(std::string_view(pending_).substr(0, from + last))) return;
        const std::size_t end = from + last + closing_.size();
        runs_.push_back(std::exchange(pending_, pending_.substr(end)));
        runs_.back().resize(end);
        constexpr std::size_t kWave = 16;
        if (runs_.size() == kWave) readRuns();
    }

    void finish() {
        readRuns();
        pugi::xml_document rest;
        parseXml(rest, head_ += pending_, false);
        // In a part that could not be cut, such as one in UTF-16, the list is still here.
        const pugi::xml_node first =
            rest.find_node([&](pugi::xml_node node) { return isNamed(node.name(), list_.name); });
        if (!first.empty()) list_.read(first.parent())();
        visitAll(rest, list_.visitRest);
    }

private:
    static bool endsWithinLiteral(std::string_view text) {
        const auto isOpen = [&](std::string_view opening, std::string_view closing) {
            const std::size_t last = text.rfind(opening);
            return last != std::string::npos && text.find(closing, last) == std::string::npos;
        };
        return text.find('!') != std::string::npos && (isOpen("<![CDATA[", "]]>") || isOpen("<!--", "-->"));
    }

    bool findStart(std::size_t from) {
        for (std::size_t tag = pending_.find('<', from); tag != std::string::npos; tag = pending_.find('<', tag + 1)) {
            constexpr std::size_t kLongestName = 64;
            const std::string start = pending_.substr(tag + 1, kLongestName);
            const std::string name = start.substr(0, start.find_first_of(" \t\r\n/>"));
            if (!isNamed(name.c_str(), list_.name) || name == start) continue;
            // A tag that the last piece cut in two may have been the first.
            if (from > 0 && tag >= from) return findStart(0);
            closing_ = "</" + name + ">";
            head_ = pending_.substr(0, tag);
            pending_.erase(0, tag);
            return true;
        }
        return false;
    }

    void readRuns() {
        const auto results = parallelMap(std::ssize(runs_), context_, [&](Index run) {
            pugi::xml_document document;
            parseXml(document, runs_[run], true);
            return list_.read(document);
        });
        for (const auto& deliver : results) deliver();
        runs_.clear();
    }

    const XmlList& list_;
    const RunContext& context_;
    /// What stands before the list, and the tag that ends each of its elements.
    std::string head_;
    std::string closing_;
    std::string pending_;
    Names runs_;
};

}  // namespace

std::string_view attributeOf(pugi::xml_node element, std::string_view name) {
    for (const pugi::xml_attribute attribute : element.attributes()) {
        if (isNamed(attribute.name(), name)) return attribute.value();
    }
    return {};
}

void forElements(ZipReader& zip, const std::string& part, const XmlVisitor& visit) {
    std::string text = zip.read(part).value_or(QByteArray()).toStdString();
    pugi::xml_document document;
    parseXml(document, text, false);
    visitAll(document, visit);
}

void readList(ZipReader& zip, const std::string& part, const XmlList& list, const RunContext& context) {
    ListCutter cutter(list, context);
    if (!zip.stream(part, [&](QByteArrayView bytes) { cutter.take(bytes); })) refuseDamagedWorkbook();
    cutter.finish();
}

}  // namespace tessera
