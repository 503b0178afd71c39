#include "core/base/platform.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <thread>

#include "core/base/types.h"

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace tessera {

#ifdef __linux__
namespace {

double procBytes(const char* path, std::string_view key) {
    std::ifstream file(path);
    double kilobytes = 0;
    for (std::string word; file >> word;) {
        if (word == key && file >> kilobytes) return 1024 * kilobytes;
    }
    return kInfinity;
}

}  // namespace

double availableMemory() {
    const double free = procBytes("/proc/meminfo", "MemAvailable:");
    rlimit limit{};
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return free;
    return std::clamp(toReal(limit.rlim_cur) - procBytes("/proc/self/status", "VmSize:"), 0.0, free);
}

bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return std::getenv(name) != nullptr; });
}

std::stop_token stopOnInterrupt() {
    // A write past the limit on file size then fails like any other, where it would kill the process.
    std::signal(SIGXFSZ, SIG_IGN);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    const std::stop_source source;
    std::thread([signals, source] {
        int received = 0;
        sigwait(&signals, &received);
        source.request_stop();
    }).detach();
    return source.get_token();
}
#else
double availableMemory() { return kInfinity; }
bool hasDisplay() { return true; }
std::stop_token stopOnInterrupt() { return {}; }
#endif

}  // namespace tessera
