#pragma once

#include <stop_token>

// The only calls that differ between operating systems.
namespace tessera {

/// In bytes; infinite where the system does not say.
double availableMemory();

/// Whether a window can be opened.
bool hasDisplay();

/// Asks for a stop on Ctrl-C or a request to terminate, so that the work can unwind and clean up.
/// Call before any other thread starts.
std::stop_token stopOnInterrupt();

}  // namespace tessera
