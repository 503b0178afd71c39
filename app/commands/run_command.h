#pragma once

#include "app/commands/command.h"

namespace tessera {

Command runCommand();

}  // namespace tessera
