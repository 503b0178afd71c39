#pragma once

#include <chrono>
#include <functional>
#include <stop_token>
#include <string>
#include <system_error>

#include "core/base/context.h"

// The only calls that differ between operating systems.
namespace tessera {

/// In bytes; infinite where the system does not say.
double availableMemory();

/// Hands the memory of small blocks that were freed back to the system.
void returnFreedMemory();

/// Whether a window can be opened.
bool hasDisplay();

/// Qt's platform for a program that needs fonts and no window.
const char* windowlessPlatform();

/// What the system needs settled before Qt's first call, in any program.
void prepareProcess();

/// Makes the standard streams carry UTF-8, byte for byte.
void prepareTerminal();

/// Asks for a stop on Ctrl-C or a request to terminate, so that the work can unwind and clean up.
/// Call before any other thread starts.
std::stop_token stopOnInterrupt();

/// Until the socket has something to read, or the time is over.
void waitForSocket(int socket, std::chrono::milliseconds patience);

/// Stands for the standard input on every system.
inline constexpr std::string_view kStandardInputPath = "/dev/stdin";

/// Whether it can be read only once, from start to end.
bool isPipe(const std::string& path);

/// Hands over a pipe's bytes as they come, and stops when asked though it is silent. Gives the error, if any.
std::error_code readPipe(const std::string& path, const RunContext& context,
                         const std::function<void(std::string_view)>& take);

}  // namespace tessera
