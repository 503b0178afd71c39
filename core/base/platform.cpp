#include "core/base/platform.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <memory>
#include <thread>

#include "core/base/types.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <winsock2.h>
// After Winsock, whose older version it would otherwise bring.
#include <windows.h>
#else
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace tessera {

constexpr std::size_t kPipePieceBytes = 1 << 18;

#ifndef _WIN32
namespace {

/// How long a silent pipe may keep a job from noticing that it should stop.
constexpr int kPipeWaitMilliseconds = 50;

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

void returnFreedMemory() { malloc_trim(0); }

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

const char* windowlessPlatform() { return "offscreen"; }

void prepareProcess() {}

void prepareTerminal() {}

void waitForSocket(int socket, std::chrono::milliseconds patience) {
    pollfd waiting{.fd = socket, .events = POLLIN};
    poll(&waiting, 1, toInt(patience.count()));
}

bool isPipe(const std::string& path) {
    std::error_code absent;
    // Some programs join their children's standard input to a socket.
    return std::filesystem::is_fifo(path, absent) ||
           (path == kStandardInputPath && std::filesystem::is_socket(path, absent));
}

std::error_code readPipe(const std::string& path, const RunContext& context,
                         const std::function<void(std::string_view)>& take) {
    // A plain open would wait for a writer, deaf to a request to stop.
    const int descriptor = path == kStandardInputPath ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_NONBLOCK);
    if (descriptor < 0) return {errno, std::generic_category()};
    const std::unique_ptr<const int, void (*)(const int*)> closer(&descriptor, [](const int* open) { close(*open); });
    std::string piece(kPipePieceBytes, 0);
    for (;;) {
        context.checkStop();
        pollfd waiting{.fd = descriptor, .events = POLLIN};
        if (poll(&waiting, 1, kPipeWaitMilliseconds) <= 0) continue;
        const ssize_t count = read(descriptor, piece.data(), piece.size());
        if (count == 0) return {};
        if (count < 0 && errno != EAGAIN && errno != EINTR) return {errno, std::generic_category()};
        if (count > 0) take(std::string_view(piece).substr(0, count));
    }
}
#else
double availableMemory() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? toReal(std::min(status.ullAvailPhys, status.ullAvailPageFile)) : kInfinity;
}

void returnFreedMemory() { _heapmin(); }

bool hasDisplay() { return true; }

const char* windowlessPlatform() { return "windows"; }

void prepareProcess() {
    // Qt keeps a stack for compiled patterns in each thread, which MinGW frees twice when the thread ends.
    _putenv("QT_ENABLE_REGEXP_JIT=0");
}

void prepareTerminal() {
    static const UINT kCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(kCodePage); });
    _setmode(_fileno(stdout), _O_BINARY);
}

std::stop_token stopOnInterrupt() {
    static std::stop_source source;
    SetConsoleCtrlHandler([](DWORD) -> BOOL { return source.request_stop(); }, TRUE);
    return source.get_token();
}

void waitForSocket(int socket, std::chrono::milliseconds patience) {
    WSAPOLLFD waiting{.fd = static_cast<SOCKET>(socket), .events = POLLRDNORM};
    WSAPoll(&waiting, 1, toInt(patience.count()));
}

bool isPipe(const std::string& path) {
    const DWORD kind = GetFileType(GetStdHandle(STD_INPUT_HANDLE));
    return path == kStandardInputPath && (kind == FILE_TYPE_PIPE || kind == FILE_TYPE_DISK);
}

std::error_code readPipe(const std::string& /*path*/, const RunContext& context,
                         const std::function<void(std::string_view)>& take) {
    const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    std::string piece(kPipePieceBytes, 0);
    for (;;) {
        context.checkStop();
        DWORD count = 0;
        if (PeekNamedPipe(input, nullptr, 0, nullptr, &count, nullptr) && count == 0) {
            Sleep(1);
            continue;
        }
        if (!ReadFile(input, piece.data(), kPipePieceBytes, &count, nullptr) && GetLastError() != ERROR_BROKEN_PIPE)
            return {toInt(GetLastError()), std::system_category()};
        if (count == 0) return {};
        take(std::string_view(piece).substr(0, count));
    }
}
#endif

}  // namespace tessera
