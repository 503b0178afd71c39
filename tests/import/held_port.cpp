#include "tests/import/held_port.h"

#include <stdexcept>

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include "core/base/types.h"

namespace tessera {
namespace {

#ifdef _WIN32
WSADATA winsock;
const int kStarted = WSAStartup(MAKEWORD(2, 2), &winsock);
#else
void closesocket(int socket) { close(socket); }
#endif

}  // namespace

HeldPort::HeldPort(bool listens) : socket_(toInt(socket(AF_INET, SOCK_STREAM, 0))) {
    sockaddr_in address{.sin_family = AF_INET};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(socket_, generic, size) != 0 || getsockname(socket_, generic, &size) != 0 ||
        (listens && listen(socket_, 1) != 0))
        throw std::runtime_error("There is no free port.");
    host = "127.0.0.1:" + std::to_string(ntohs(address.sin_port));
}

HeldPort::~HeldPort() { closesocket(socket_); }

void HeldPort::awaitCaller() { caller_ = toInt(accept(socket_, nullptr, nullptr)); }

void HeldPort::hangUp() const { closesocket(caller_); }

}  // namespace tessera
