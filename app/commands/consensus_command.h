#pragma once

#include "app/commands/command.h"

namespace tessera {

Command consensusCommand();

}  // namespace tessera
