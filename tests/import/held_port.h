#pragma once

#include <string>

namespace tessera {

/// A port of this machine that the test holds. It refuses connections, or takes them and never answers.
class HeldPort {
public:
    explicit HeldPort(bool listens);
    HeldPort(const HeldPort&) = delete;
    HeldPort& operator=(const HeldPort&) = delete;
    ~HeldPort();

    void awaitCaller();
    void hangUp() const;

    std::string host;

private:
    int socket_ = -1;
    int caller_ = -1;
};

}  // namespace tessera
