#include "core/project/project.h"

#include <QFileInfo>

#include "core/import/database.h"

namespace tessera {

const Study& Project::requireStudy() const {
    if (!study())
        throw InputError(phrase("The project holds no segments yet. Open it, press Run and save it."), "no-study");
    return *study();
}

std::string Project::dataName() const {
    return isDatabaseUrl(data) ? withoutPassword(data)
                               : QFileInfo(QString::fromStdString(data)).fileName().toStdString();
}

bool isProjectPath(const std::string& path) { return lowerCase(path).ends_with(".tessera"); }

}  // namespace tessera
