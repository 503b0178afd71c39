#pragma once

#include <memory>

#include "core/base/text.h"

class QIODevice;

namespace tessera {

/// Files that appear whole and together, or not at all. Every failure is an InputError that names the file.
class Outputs {
public:
    /// No output may replace one of the inputs, under whatever name or link.
    explicit Outputs(Names inputs = {});
    /// Without a commit(), leaves nothing behind, not even the folders that open() made.
    ~Outputs();

    /// Makes the file's folder if need be. The device lives until commit().
    QIODevice& open(const std::string& path);
    void write(const std::string& path, std::string_view content);
    void commit();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tessera
