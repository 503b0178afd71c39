#pragma once

#include "ui/session/session.h"
#include "ui/widgets/cell_view.h"

namespace tessera {

/// What the Prepare page shows of one column.
struct ColumnEntry {
    ColumnSchema schema;
    ColumnSummary summary;
    Index missing = 0;
    std::vector<double> histogram;
};

/// A row for each column, with its histogram. Its role, kind and weight can be changed in place.
class ColumnsView : public CellView {
public:
    explicit ColumnsView(Session& session);

    void setColumns(std::vector<ColumnEntry> entries);

private:
    void fitRows();
};

}  // namespace tessera
