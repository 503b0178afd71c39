#pragma once

#include <QFileDevice>
#include <QStringList>
#include <iosfwd>
#include <memory>

#include "core/base/text.h"

namespace tessera {

/// Files that appear whole and together, or not at all. Every failure is an InputError that names the file.
class Outputs {
public:
    /// No output may replace one of the inputs, under whatever name or link. The path "-" is `standard`.
    explicit Outputs(Names inputs = {}, std::ostream* standard = nullptr)
        : inputs_(std::move(inputs)), standard_(standard) {}
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;
    /// Without a commit(), leaves nothing behind, not even the folders that open() made.
    ~Outputs();

    /// Makes the file's folder if need be, and refuses to replace a project. The device lives until commit(). A name
    /// that ends in .gz is compressed.
    QFileDevice& open(const std::string& path);
    /// The same for a project, which may replace another.
    QFileDevice& openProject(const std::string& path);
    void write(const std::string& path, std::string_view content);
    void commit();

private:
    struct Output {
        /// Null for the standard output.
        std::unique_ptr<QFileDevice> target;
        /// What is written goes here first, where the target cannot be rewound or wants it compressed.
        std::unique_ptr<QFileDevice> draft;
    };

    void deliver(Output& output);

    Names inputs_;
    std::ostream* standard_;
    std::vector<Output> outputs_;
    /// Innermost first.
    QStringList madeFolders_;
};

/// Throws InputError if not all of it is written.
void writeAll(QFileDevice& device, std::string_view content);

/// Throws InputError if it cannot be read or is larger than `limit`.
QByteArray readWhole(const std::string& path, qint64 limit);

}  // namespace tessera
