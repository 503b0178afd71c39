#pragma once

#include <memory>

#include "core/base/context.h"
#include "core/base/settings.h"
#include "core/import/cells.h"
#include "core/import/import_options.h"

class QFile;

namespace tessera {

/// A stretch of a file that ends at the end of a line. Text is kept unsplit, which is a third of the size.
struct Chunk {
    std::string text;
    std::string separator;
    /// A workbook's cells, in place of text.
    std::shared_ptr<const Cells> cells;
    bool last = false;

    /// Gives the text, once that has been set aside to save memory.
    std::function<std::string()> recall;

    Cells split() const;
};

/// Hands out a file's chunks in order.
class Source {
public:
    Source() = default;
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    /// Not to be called after the last.
    virtual Chunk next() = 0;
    virtual double shareRead() const = 0;
    virtual bool fetchesOnAnyThread() const { return false; }

    /// The `import.*` settings with this file's encoding, separator or sheet filled in.
    Settings resolved;
    Names sheets;
    /// What opening it had to say, such as the sheet that was taken or the encoding that was guessed.
    Notices notices;
    /// By column, where the file's format has a place for them; otherwise empty.
    Names labels;
    std::vector<std::vector<double>> missingCodes;
    /// The temporary file that it reads from, where the input was packed.
    std::shared_ptr<const QFile> unpacked;
};

/// A table that is in memory whole, with numbers spelt plainly and dates as ISO.
class CellsSource : public Source {
public:
    explicit CellsSource(Cells cells);

    Chunk next() override;
    double shareRead() const override { return toReal(nextRow_) / toReal(cells_.rows.size() + 1); }
    bool fetchesOnAnyThread() const override { return true; }
    /// Keeps a column of names from being read as numbers or dates, unless the user has given it a type.
    void keepAsText(const std::string& column);

private:
    Cells cells_;
    /// A chunk's rows. The first and the last have that many beside the blank ones, for the header and the footer.
    Index chunkRows_ = 0;
    Index firstFilled_ = 0;
    Index lastFilled_ = 0;
    Index nextRow_ = 0;
};

/// Knows a file's kind by its first bytes, whatever its name; "-" is the standard input. Throws InputError if the file
/// cannot be read.
std::unique_ptr<Source> openSource(const std::string& path, const Settings& settings, const ImportOptions& options,
                                   const RunContext& context);

}  // namespace tessera
